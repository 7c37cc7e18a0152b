from typing import NamedTuple, TypedDict


class Indexed[T](NamedTuple):
    position: int
    item: T


class Entry[T](TypedDict):
    item: T


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Cat(Animal):
    lives: int = 9


def unwrap[T](held: Indexed[Entry[T]]) -> T:
    return held[1]["item"]


def wrap[T](item: T) -> Indexed[Entry[T]]:
    return Indexed(0, Entry(item=item))


first: Dog = unwrap(Indexed(0, Entry(item=Cat())))
second: Dog = unwrap(wrap(Dog()))
third: Indexed[Entry[Dog]] = wrap(Dog())
