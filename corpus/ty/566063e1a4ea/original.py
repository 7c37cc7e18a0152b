from __future__ import annotations

from collections.abc import Awaitable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar
from typing_extensions import TypeIs

T = TypeVar("T")


def wrap(function: object) -> First: ...


@dataclass
class First:
    class _value_(Second): ...

    @wrap
    @property
    def __call__(*, self: T) -> int: ...


class Second(First):
    member: First = First()


async def use(value: Second, other: Second) -> TypeIs[Awaitable[First]]:
    print(value.value, [*First])
    print(value(value), [*map(value, [0])])
    match partial(super(First, value), value[1:]):
        case First():
            print(value)
        case _:
            other = value
