from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Cell[T]:
    content: T


from typing_extensions import TypedDict


class Found(TypedDict, closed=True):
    item: tuple[int, str]


class Missing(TypedDict, closed=True):
    reason: range


def read(reply: Found | Missing) -> tuple[tuple[int, str] | None, range | None]:
    if "item" in reply:
        return reply["item"], None
    return None, reply["reason"]


found: Found = {"item": (0, "a")}

checked: tuple[object, range | None] = read(found)

result: Cell[Mapping[str, tuple[int, str]]] = Cell(found)
