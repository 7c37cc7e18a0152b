from collections.abc import Mapping
from enum import Enum
from typing import Literal, Never


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Color(Enum):
    RED = 1
    BLUE = 2


from typing_extensions import TypedDict


class Found(TypedDict, closed=True):
    item: Dog


class Missing(TypedDict, extra_items=Never):
    reason: dict[str, Literal[Color.RED]]


def read(reply: Found | Missing) -> tuple[Dog | None, dict[str, Literal[Color.RED]] | None]:
    if "reason" not in reply:
        return reply["item"], None
    return None, reply["reason"]


found: Found = {"item": Dog()}

checked: tuple[object, dict[str, Literal[Color.RED]] | None] = read(found)


def consume(item: Mapping[str, Dog] | None) -> None:
    print(item)


consume(found)
