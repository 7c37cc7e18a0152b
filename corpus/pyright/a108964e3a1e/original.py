from collections.abc import Callable
from dataclasses import KW_ONLY
from typing import Annotated, ParamSpec, Self, TypeVar, TypeVarTuple, cast

T = TypeVar("T")
P = ParamSpec("P")
Ts = TypeVarTuple("Ts")


class First(tuple[0, Callable[Self]]):
    member: P.args


class Second[T: tuple | None]:
    member: T


def use(value: KW_ONLY, other: Second) -> Annotated:
    print(cast(Self, value).member)
    print(isinstance(value, Callable[*tuple[()], ...]))
