from typing import NewType


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


type Lazy = int
type Generic1[T: int] = list[T]
Eager = list[int]
Either = int | Dog
Special = NewType("Special", int)


class Child(Eager):
    pass


print(isinstance(0, list[int] | None))
kind: type[object] = int
items: Generic1[int] = []
