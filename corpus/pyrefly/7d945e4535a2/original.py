from collections.abc import Callable
from typing import TypeVar


class Deferred[**P, R]:
    def __init__(self, function: Callable[P, R]) -> None:
        self._function = function

    def run(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self._function(*args, **kwargs)


type Tree[T] = tuple[T, list[Tree[T]]]


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def constantly[T](item: T) -> Callable[[int], T]:
    def give(count: int) -> T:
        return item

    return give


T = TypeVar("T")
Both = Deferred[[int], Tree[T]]


def unwrap(held: Both[Dog]) -> Dog:
    return held.run(0)[0]


unwrap(Deferred(constantly((Dog(), []))))
