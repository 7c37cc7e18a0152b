from typing import NewType, TypeAlias


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


type Lazy = Dog
type Generic1[T: Dog] = list[T]
Eager = list[Dog]
Either: TypeAlias = Dog | int
Special = NewType("Special", Dog)


class Child(Eager):
    pass


print(isinstance(0, Eager))
kind: type[object] = Dog
items: Generic1[Dog] = []
