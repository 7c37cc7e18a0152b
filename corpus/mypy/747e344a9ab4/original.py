from __future__ import annotations

from collections.abc import Callable
from functools import total_ordering
from typing import Final, TypeVar, Unpack

T = TypeVar("T")


def wrap(function: Callable[..., T]) -> Second: ...


@total_ordering
class First[**P]:
    class __call__(First): ...

    __setattr__: Final[Unpack[Callable[[Second], Second]]] = ...


class Second(First):
    member: First = First()

    @wrap
    def __call__(*, self: T) -> T: ...


async def use(value: Second, other: Second) -> None:
    print(value(value), [*map(value, [0])])
    value.missing = value
    print((value + value)(*[value]))
