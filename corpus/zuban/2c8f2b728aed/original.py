from contextlib import suppress
from enum import Enum
from typing import assert_never


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Color(Enum):
    RED = 1
    BLUE = 2


def probe[T: type[Dog] | type[object]](value: T) -> None:
    if callable(value):
        claim1: type[Dog] = value
        claim2: type[object] = value
        assert_never(value)
    else:
        claim3: type[Dog] = value
        claim4: type[object] = value
        assert_never(value)


with suppress(AssertionError):
    probe(Dog)
with suppress(AssertionError):
    probe(int)
with suppress(AssertionError):
    probe(Color)
