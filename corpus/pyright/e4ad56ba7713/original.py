import enum
from contextlib import suppress
from enum import Enum
from typing import assert_never


class Label(str):
    pass


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Color(Enum):
    RED = 1
    BLUE = 2


def probe(value: type[int | str] | type[object]) -> None:
    outcome = isinstance(value, enum.EnumMeta)
    if outcome:
        claim1: type[int | str] = value
        claim2: type[object] = value
        assert_never(value)
    else:
        claim3: type[int | str] = value
        claim4: type[object] = value
        assert_never(value)


with suppress(AssertionError):
    probe(int)
with suppress(AssertionError):
    probe(str)
with suppress(AssertionError):
    probe(Label)
with suppress(AssertionError):
    probe(Dog)
with suppress(AssertionError):
    probe(Color)
