from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar, TypeVar, final

T = TypeVar("T")


def wrap(function: Callable[..., T]) -> First.member: ...


@final
class First(Exception):
    __delete__: ClassVar[Second] = ...

    __call__: First


class Second(First):
    member: First = First()


async def use(value: First | Second, other: Second) -> tuple[int, *tuple[First | First, ...]]:
    del other.member
    print(value(value), [*map(value, [0])])
    wanted: Callable[[], int] = value
