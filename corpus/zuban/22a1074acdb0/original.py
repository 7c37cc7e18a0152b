import contextlib
import dataclasses
import functools
from typing import NewType, assert_never
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final, NewType
UserId = NewType("UserId", int)


def make() -> UserId:
    return UserId(1)


@dataclass(slots=True)
class Base:
    limit: Final[UserId] = field(default_factory=make)


class Child(Base):
    @cached_property
    def limit(self) -> int | None:
        return None


def change(holder: Base) -> None:
    holder.limit, _ = UserId(2), 0


A = NewType("A", str)
@make
def f(x: A) -> None:
    match x:
        case []:
            assert_never(x)
