from typing import Protocol, TypedDict


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Entry[T](TypedDict):
    item: T


class Mapper(Protocol):
    def __call__[T](self, item: T, /) -> T: ...


def given[T](item: T) -> list[T]:
    return [item]


def use(mapper: Mapper) -> Dog:
    return mapper(Entry(item=Dog())["item"])


use(given)
