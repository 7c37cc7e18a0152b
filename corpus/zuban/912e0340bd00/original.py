from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

T = TypeVar("T")


def wrap(function: T) -> First: ...


class First:
    def __getattribute__(self, first: T, second: Second.member = ...) -> type[First | Second]:
        return First()

    __new__ = Second


class Second(First, Generic[T]):
    member: First = First()


async def use(value: Second, other: Second) -> Callable[[Mapping[str, Second]], Callable[Second, First]]:
    print(value.member)
    print(First(value), Second())
    value.member = First()[1:]
