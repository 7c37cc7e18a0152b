from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict
from typing_extensions import ReadOnly


class Page[T](TypedDict):
    items: ReadOnly[Sequence[T]]
    next: ReadOnly[NotRequired["Page[T] | None"]]


def flatten[T](page: Page[T]) -> list[T]:
    following = page.get("next")
    return [*page["items"], *(flatten(following) if following else [])]


checked: list[int] = flatten({"items": [1]})

results: dict[str, Page[str]] = {"key": Page[Literal["r", "w"]](items=["r"])}
