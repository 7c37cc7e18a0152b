from collections.abc import Callable
from dataclasses import InitVar, KW_ONLY
from typing import Literal, ParamSpec, Self, TypeVar, TypeVarTuple, cast

T = TypeVar("T")
P = ParamSpec("P")
Ts = TypeVarTuple("Ts")


class First(Self[*Ts]):
    member: KW_ONLY


Second = Callable[[InitVar, *tuple[()]], T] | None


def use(value: First, other: Second) -> None:
    print(cast(Literal[First.member], value).member)
    use((value.member if other else (lambda item=value: value)), other)
