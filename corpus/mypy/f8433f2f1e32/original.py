from collections.abc import Sized
from contextlib import suppress
from typing import assert_never


class Empty:
    def __len__(self) -> int:
        return 0


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def make_one() -> int:
    return 1


def probe(value: object | Empty) -> None:
    if callable(value):
        claim1: object = value
        claim2: Empty = value
        assert_never(value)
    elif isinstance(value, Sized):
        claim3: object = value
        claim4: Empty = value
        assert_never(value)
    else:
        claim5: object = value
        claim6: Empty = value
        assert_never(value)


with suppress(AssertionError):
    probe(Dog())
with suppress(AssertionError):
    probe(make_one)
with suppress(AssertionError):
    probe(None)
with suppress(AssertionError):
    probe(Empty())
