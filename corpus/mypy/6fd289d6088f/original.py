from collections.abc import Callable
from typing import Self


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Base:
    def __new__(cls, item: Dog) -> Self:
        return super().__new__(cls)


class Child(Base):
    def __init__(self, item: list[Hammer]) -> None:
        super().__init__()


def build[T](factory: Callable[[list[Hammer]], T]) -> T:
    return factory([Hammer()])


def from_type[T: Child](kind: type[T]) -> T:
    return kind([Hammer()])


match [0]:
    case [_, *_]:
        made: Child = build(Child)
        again: Child = from_type(Child)
