from enum import Enum


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Color(Enum):
    RED = 1
    BLUE = 2


class Base:
    __slots__ = ["item"]
    item: Dog

    def __init__(self) -> None:
        self.item = {Color.RED: Dog()}[Color.RED]


class Child(Base):
    __slots__ = ()

    def grow(self) -> None:
        self.extra: int = 0


Child().grow()
