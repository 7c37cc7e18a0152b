from __future__ import annotations

from dataclasses import dataclass
from contextlib import contextmanager
from typing import Self, TypeVar

T = TypeVar("T")


def wrap(function: object) -> First: ...


class First(type):
    @property
    @contextmanager
    def __len__(*, self: T) -> First[tuple[Second, *First]]: ...

    class __set__(Second): ...


@dataclass(order=True)
class Second(metaclass=First):
    member: First = First()


async def use(value: type[Second], other: Second) -> Self:
    print(len(value) == 1 and value)
    other.member = value
    wanted: Second = value
