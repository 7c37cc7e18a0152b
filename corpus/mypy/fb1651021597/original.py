from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Never


class Color(Enum):
    RED = 1
    BLUE = 2


@dataclass(frozen=True)
class Cell[T]:
    content: T


from typing_extensions import TypedDict


class Found(TypedDict, closed=True):
    item: bytes


class Missing(TypedDict, extra_items=Never):
    reason: Color


def read(reply: Found | Missing) -> tuple[bytes | None, Color | None]:
    if "item" in reply:
        return reply["item"], None
    return None, reply["reason"]


found: Found = {"item": b"a"}

checked: list[bytes] = list(found.values())

result: Cell[Mapping[str, bytes]] = Cell(found)
