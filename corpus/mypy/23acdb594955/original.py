from collections.abc import Callable
from typing import NewType, ParamSpec, Protocol, Required, Self, TypeGuard, TypeVar, TypeVarTuple, Unpack

T = TypeVar("T")
P = ParamSpec("P")
Ts = TypeVarTuple("Ts")

First = NewType("First", default=Callable[None, [int, *Ts]])


class Second(Protocol[T, *Ts]):
    member: tuple[[P], *tuple[()]]

    def __call__(self, *args: TypeGuard[[]]) -> Callable[First, Ts]: ...


def use(value: Required[*tuple[T, *Ts]], other: Second[Unpack[Ts], *tuple[T, *Ts]]) -> None:
    value = First["member"]
    print(isinstance(value, Callable[Self, [int, *Ts]]))
