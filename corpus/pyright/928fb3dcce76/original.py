import enum
from contextlib import suppress
from enum import Enum
from typing import assert_never


class Color(Enum):
    RED = 1
    BLUE = 2


class Animal:
    legs: int = 4


class Cat(Animal):
    lives: int = 9


def probe[T: type[Color] | type[None]](value: T) -> None:
    if issubclass(value, Cat):
        claim1: type[Color] = value
        claim2: type[None] = value
        assert_never(value)
    elif isinstance(value, enum.EnumMeta):
        claim3: type[Color] = value
        claim4: type[None] = value
        assert_never(value)
    else:
        claim5: type[Color] = value
        claim6: type[None] = value
        assert_never(value)


with suppress(AssertionError):
    probe(Color)
with suppress(AssertionError):
    probe(type(None))
