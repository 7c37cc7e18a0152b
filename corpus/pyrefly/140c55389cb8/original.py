from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar
from typing_extensions import TypeIs

T = TypeVar("T")

First: None = First()

type Second = TypeIs[T] | None


def use(value: tuple[int, *tuple[Callable[First, Second], ...]], other: Second) -> tuple[Second, ...] | Second:
    if isinstance(value, [value]["member"]):
        other = value.member
    with [item for item in replace(value, member=value)] as value:
        pass
    return value(value)()
