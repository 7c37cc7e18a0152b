from collections.abc import Callable
from dataclasses import InitVar, replace
from functools import partial
from typing import Annotated, NamedTuple, ParamSpec, Protocol, Self, TypeGuard, TypeVar, TypeVarTuple

T = TypeVar("T")
P = ParamSpec("P")
Ts = TypeVarTuple("Ts")


class First(Protocol[P, T]):
    member: Callable[*tuple[int, ...], P]

    def __call__(self, *args: InitVar[Ts, P.args]) -> Callable[[Self[[P]], 0], T]: ...


class Second(NamedTuple):
    member: Annotated | None


def use(value: tuple[Annotated[TypeGuard, ''], []], other: Second[*tuple[()], None]) -> Callable[[P], 0]:
    for value in First:
        other = replace(partial(value, value), member=value(value))
    print(First[P](value))
