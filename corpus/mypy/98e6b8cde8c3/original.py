from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping
from functools import total_ordering
from typing import Annotated, ClassVar, TypeVar, Unpack
from typing_extensions import TypeIs

T = TypeVar("T")


def wrap(function: object) -> tuple[Unpack[First], *'Second']: ...


@total_ordering
class First[T]:
    def _value_(self, first: T, second: T = ...) -> tuple[Awaitable[First], *Callable[Second, Second]]:
        yield self

    @wrap
    def __match_args__(self, *args: Awaitable[Mapping[str, First]]) -> Awaitable[Mapping[str, First]]: ...


class Second(First):
    member: First = First()

    _value_: ClassVar[Callable[type[First], tuple[First, ...]]] = ...


async def use(value: type[Second], other: Second) -> TypeIs[Annotated[Second, First]]:
    print(value.value, [*First])
    match value:
        case First(first, _):
            print(first)
    try:
        raise value
    except (value(**value) | {"member": value}) as error:
        other = error
