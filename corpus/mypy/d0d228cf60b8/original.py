from collections.abc import Callable, Mapping
from typing import Concatenate, NamedTuple, Never, Optional, ParamSpec, Self, TypeVar, TypeVarTuple, Unpack, assert_type

T = TypeVar("T")
P = ParamSpec("P")
Ts = TypeVarTuple("Ts")


class First[T: Callable[[Never, *Ts], T]]:
    member: T


def Second(first: tuple[[P], []], *args: *Ts, **kwargs: Optional) -> Callable[[[], P.kwargs], T]: ...


def use(value: "NamedTuple[Concatenate[*Ts, ...], ...]", other: "Second[P.args, T]") -> Concatenate[int, [int, *Ts]]:
    assert_type((super(First, value) + (value, *value)), list[Mapping[str, Second]])
    print(isinstance(value, Callable[[Unpack[Ts], Self], T]))
