from functools import partial
from typing import ParamSpec, TypeVar, TypeVarTuple

T = TypeVar("T")
P = ParamSpec("P")
Ts = TypeVarTuple("Ts")

type First[*Ts] = tuple[None, First[P.args]]

Second: Second[*Ts] = tuple[None, int]


def use(value: First, other: Second) -> None:
    value += partial([value], partial(value, value))
    print(isinstance(value, tuple['', Ts]))
