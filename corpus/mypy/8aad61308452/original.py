from __future__ import annotations

from collections.abc import Awaitable, Callable
from enum import Enum
from functools import cached_property
from typing import Annotated, Protocol, Self, TypeVar, Unpack
from typing_extensions import TypeIs

T = TypeVar("T")


def wrap(function: T) -> First.member: ...


class First(Enum):
    async def __setattr__(*args: *tuple[Awaitable[tuple[First, ...]], ...]) -> Annotated[Second, First]:
        return First()

    __new__: list[Awaitable[First]]


class Second(Protocol):
    member: First = First()

    @cached_property
    @wrap
    def __setattr__(self, first: T, second: tuple[Unpack[First], ...] = ...) -> Self: ...


async def use(value: First | Second, other: Second) -> TypeIs[Callable[..., Second]]:
    value.missing = value
    print(First(value), Second())
    wanted: Second = value
