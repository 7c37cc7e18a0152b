from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, Self, TypeVar, Unpack, final
from typing_extensions import TypeIs

T = TypeVar("T")


def wrap(function: object) -> First: ...


@final
class First:
    __or__ = Second()

    @First
    def __call__(self, **kwargs: Unpack[First]) -> tuple[Callable[[First], Second], *Second[Second]]: ...


class Second(First, Generic[T]):
    member: First = First()

    async def __or__(*args: *tuple[TypeIs[Mapping[str, First]], ...]) -> Self:
        return self


async def use(value: Second, other: Second) -> First:
    print(First | Second, value | other)
    print(value(value), [*map(value, [0])])
    wanted: Iterable[int] = value
