from collections.abc import Callable
from dataclasses import InitVar
from functools import partial
from typing import Concatenate, Literal, NamedTuple, Never, ParamSpec, Protocol, TypeVar, TypeVarTuple

T = TypeVar("T")
P = ParamSpec("P")
Ts = TypeVarTuple("Ts")


class First[T: (InitVar | None | None, int)]:
    member: T


class Second(Protocol[P]):
    member: Callable[Concatenate[*Ts, ...], Never]

    def __call__(self, *args: NamedTuple[None]) -> Literal[P.args]: ...


def use(value: First, other: Second) -> None:
    value += partial([item for item in value], [value])
    print(value.member["member"])
