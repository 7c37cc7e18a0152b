from typing import NotRequired
from collections.abc import Callable
from dataclasses import dataclass


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def invoke[**P, R](function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    return function(*args, **kwargs)


@dataclass
class Base:
    content: Dog
    size: NotRequired[int] = 0


class First(Base):
    pass


def use(kind: object) -> list[Base]:
    if isinstance(kind, type) and issubclass(kind, First):
        return [invoke(kind, Dog(), size=1)]
    raise TypeError(kind)


use(First)
