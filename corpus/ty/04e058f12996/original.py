from collections.abc import Callable
from typing import Generic, Never, Optional, ParamSpec, TypeAlias, TypeVar, TypeVarTuple, Unpack

T = TypeVar("T")
P = ParamSpec("P")
Ts = TypeVarTuple("Ts")

First: TypeAlias = tuple[[int, *Ts], Never]


class Second[T: Optional[tuple[Unpack[Ts], int]]]:
    member: T


def use(value: Callable[P, Generic[T]], other: Second[int, None]) -> None:
    kept: 'First' = value
    print(isinstance(value, Callable[[int, Unpack[Ts]], T]))
