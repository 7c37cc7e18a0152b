from contextlib import suppress
from typing import assert_never, final


class Animal:
    legs: int = 4


@final
class Sealed:
    seal: int = 1


class Dog(Animal):
    tricks: int = 0


class Cat(Animal):
    lives: int = 9


def probe(value: type[Animal] | type[None]) -> None:
    match value:
        case Sealed():
            claim1: type[Animal] = value
            claim2: type[None] = value
            assert_never(value)
        case object():
            claim3: type[Animal] = value
            claim4: type[None] = value
            assert_never(value)
        case _:
            claim5: type[Animal] = value
            claim6: type[None] = value
            assert_never(value)


with suppress(AssertionError):
    probe(Animal)
with suppress(AssertionError):
    probe(Dog)
with suppress(AssertionError):
    probe(Cat)
with suppress(AssertionError):
    probe(type(None))
