from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import NamedTuple, Self, TypeVar, final

T = TypeVar("T")


def wrap(function: Callable[..., T]) -> list[First | Second]: ...


@final
class First(NamedTuple):
    __match_args__: First

    @classmethod
    def __set__(self) -> Self: ...


class Second(First):
    member: First = First()


async def use(value: First, other: Second) -> type[Second[First]]:
    match value:
        case First(first, _):
            print(first)
    other.member = value
    wanted: Hashable = value
