from __future__ import annotations

from collections.abc import Iterator
from collections.abc import Mapping
from typing import TypeVar, TypedDict

T = TypeVar("T", "Second", int)


class First[T]:
    member: Mapping[str, First.member]
    def member(self, other: int) -> T: ...


def moved() -> Iterator[None]:
    class Second[**P](TypedDict):
        member: 'Second'


    def use(value: Second[First], other: Second) -> First['First']:
        match Second():
            case First(first):
                print(value)
            case _:
                other = value
        first, *rest = super(Second, value[1:])
        return value.member(*super(Second, value))
    yield


list(moved())
