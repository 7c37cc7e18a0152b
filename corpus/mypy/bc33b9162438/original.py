from collections.abc import Callable
from typing import Annotated, Concatenate, Generic, Optional, ParamSpec, Self, TypeVar, TypeVarTuple
from typing_extensions import TypeIs

T = TypeVar("T")
P = ParamSpec("P")
Ts = TypeVarTuple("Ts")


class First[T: First[int]]:
    member: T


class Second(Generic[*Ts]):
    member: Optional[P.args]

    def __call__(self, *args: Callable[[*tuple[()], P], T]) -> tuple[[]]: ...


def use(value: tuple[*tuple[()], Concatenate[*Ts, ...]], other: Second[0, Concatenate[*Ts, ...]]) -> tuple[Self, Annotated] | None:
    value += value(**value)(*value)
    print(isinstance(value, TypeIs[Second]))
