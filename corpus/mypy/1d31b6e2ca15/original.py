from collections.abc import Mapping
from enum import Enum
from typing import Literal, NewType


class Color(Enum):
    RED = 1
    BLUE = 2


UserId = NewType("UserId", int)

from typing_extensions import TypedDict


class Found(TypedDict, closed=True):
    item: Literal[Color.RED]


class Missing(TypedDict, closed=True):
    reason: UserId


def read(reply: Found | Missing) -> tuple[Literal[Color.RED] | None, UserId | None]:
    if "reason" not in reply:
        return reply["item"], None
    return None, reply["reason"]


found: Found = {"item": Color.RED}

checked: list[Literal[Color.RED]] = list(found.values())

results: list[Mapping[str, Literal[Color.RED]]] = [found for _ in range(1)]
