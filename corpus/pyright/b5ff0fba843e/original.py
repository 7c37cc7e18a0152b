from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Generic, Literal, TypeVar

T = TypeVar("T")

type First[T: T] = Second[Callable[Second, Second]]


class Second[T]:
    class member(Generic[T]): ...
    @staticmethod
    def __call__(self: Second) -> type[Second]: ...


def use(value: First[Literal[First.member]], other: Second) -> tuple[Second, ...]:
    value = replace((value or value), member=value(value))
    while value:
        value = (lambda item=value: value).member
    return value
