from collections.abc import Callable
from typing import ParamSpec, TypeVar, TypeVarTuple

T = TypeVar("T")
P = ParamSpec("P")
Ts = TypeVarTuple("Ts")


class First(Second[P.kwargs]):
    member: Callable[P.args, *tuple[()]]


Second = tuple


def use(value: First[Callable[*Ts, T]], other: Second) -> None:
    while value:
        value = (value if value else value)(**(value | value))
    print(isinstance(value, Callable[Ts, T]))
