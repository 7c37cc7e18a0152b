from collections.abc import Awaitable, Callable
from dataclasses import InitVar, dataclass
from functools import partial
from typing import ParamSpec, Self, TypeGuard, TypeVar, TypeVarTuple, assert_type

T = TypeVar("T")
P = ParamSpec("P")
Ts = TypeVarTuple("Ts")

type First[*Ts] = InitVar


@dataclass
class Second:
    member: Self[0]

    def __post_init__(self, *args: Ts) -> None: ...


def use(value: Callable[[*tuple[T, *Ts], *tuple[()]], T] | None, other: Second[None, [int, *Ts]]) -> TypeGuard:
    if callable(value):
        other = First()
    assert_type(partial(value, value)["member"], Awaitable[First])
