from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NotRequired, TypedDict
from typing_extensions import ReadOnly


@dataclass(frozen=True)
class Cell[T]:
    content: T


class Page[T](TypedDict):
    items: ReadOnly[Sequence[T]]
    next: ReadOnly[NotRequired["Page[T] | None"]]


def flatten[T](page: Page[T]) -> list[T]:
    following = page.get("next")
    return [*page["items"], *(flatten(following) if following else [])]


checked: Page[Mapping[str, bytes | None]] = Page[dict[str, bytes]](items=[{"k": b"a"}])

result: Cell[list[int]] = Cell(flatten({"items": [], "next": {"items": (1,)}}))
