from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, Never


@dataclass(frozen=True)
class Cell[T]:
    content: T


from typing_extensions import TypedDict


class Found(TypedDict, closed=True):
    item: Literal["r", "w"]


class Missing(TypedDict, extra_items=Never):
    reason: tuple[int, int]


def read(reply: Found | Missing) -> tuple[Literal["r", "w"] | None, tuple[int, int] | None]:
    if "reason" not in reply:
        return reply["item"], None
    return None, reply["reason"]


found: Found = {"item": "r"}

checked: Mapping[str, Literal["r", "w"]] = found

result: Cell[tuple[object, tuple[int, int] | None]] = Cell(read(found))
