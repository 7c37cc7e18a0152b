from contextlib import suppress
from typing import assert_never


class Greeter:
    def __call__(self) -> int:
        return 1


class Tool:
    weight: int = 1


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def probe[T: (Greeter, Tool)](value: T) -> None:
    while type(value) is Dog:
        assert_never(value)
    else:
        assert_never(value)


with suppress(AssertionError):
    probe(Greeter())
