from collections.abc import Callable
from dataclasses import KW_ONLY
from typing import Final, LiteralString, NotRequired, ParamSpec, Protocol, TypeVar, TypeVarTuple

T = TypeVar("T")
P = ParamSpec("P")
Ts = TypeVarTuple("Ts")


class First(Protocol[*Ts]):
    member: LiteralString

    def __call__(self, *args: Final[[]]) -> NotRequired: ...


Second = TypeVar("Second", default=type[0])


def use(value: tuple[[P], ()], other: Second) -> KW_ONLY:
    kept: First[T] = First
    print(isinstance(value, Callable['', None]))
