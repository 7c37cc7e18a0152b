from collections.abc import Callable
from typing import Concatenate


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Lazy[T]:
    def __init__(self, item: T) -> None:
        self._item = item

    @property
    def forced(self) -> T:
        return self._item


def relay[**P, R](function: Callable[Concatenate[Dog, P], R]) -> Callable[P, R]:
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        return function(Dog(), *args, *args, **kwargs)

    return wrapper


@relay
def work(context: Dog, item: int, *, count: int) -> int:
    return item


result: int = work(Lazy(1).forced, count=1)
