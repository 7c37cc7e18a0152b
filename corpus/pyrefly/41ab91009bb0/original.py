from collections.abc import Sequence
from typing import NotRequired, TypedDict
from typing_extensions import ReadOnly


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Page[T](TypedDict):
    items: ReadOnly[Sequence[T]]
    next: ReadOnly[NotRequired["Page[T] | None"]]


def flatten[T](page: Page[T]) -> list[T]:
    following = page.get("next")
    return [*page["items"], *(flatten(following) if following else [])]


checked: list[Hammer] = flatten({"items": [], "next": {"items": (Hammer(),)}})


def produce() -> Page[str | None] | None:
    return Page[str](items=["a"])


produce()
