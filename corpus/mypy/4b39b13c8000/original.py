from collections.abc import Mapping
from enum import Enum
from typing import Literal, Never


class Color(Enum):
    RED = 1
    BLUE = 2


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


from typing_extensions import TypedDict


class Found(TypedDict, closed=True):
    item: Literal[Color.RED]


class Missing(TypedDict, extra_items=Never):
    reason: tuple[*tuple[int, ...], Hammer]


def read(reply: Found | Missing) -> tuple[Literal[Color.RED] | None, tuple[*tuple[int, ...], Hammer] | None]:
    if "item" in reply:
        return reply["item"], None
    return None, reply["reason"]


found: Found = {"item": Color.RED}

checked: tuple[object, tuple[*tuple[int, ...], Hammer] | None] = read(found)

result: Mapping[str, Literal[Color.RED]] | None = found
