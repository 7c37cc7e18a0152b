from collections import namedtuple
from typing import NamedTuple, Self

type Many[T] = list[T]


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Line(NamedTuple):
    first: Many[Dog]
    second: int = 0
    def __new__(cls) -> Self: ...


Plain = namedtuple("Plain", "left, right", defaults=[0])

print(Line([Dog()]), Plain(1).left)
