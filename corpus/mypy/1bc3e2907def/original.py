from typing import Concatenate, ParamSpec, TypeVar, TypeVarTuple

T = TypeVar("T")
P = ParamSpec("P")
Ts = TypeVarTuple("Ts")

First = First[Concatenate[*Ts, ...]]


class Second[T: (tuple[P, *Ts], int)]:
    member: T


def use(value: First, other: Second[First, P]) -> None:
    value[other] = other
    value = Second()()
