from collections.abc import Callable
from dataclasses import InitVar
from typing import Concatenate, Never, Optional, ParamSpec, TypeVar, TypeVarTuple, TypedDict
from typing_extensions import TypeIs

T = TypeVar("T")
P = ParamSpec("P")
Ts = TypeVarTuple("Ts")


class First(Callable[[P, First], T]):
    member: tuple[Concatenate[*Ts, ...], Never]


class Second(TypedDict):
    member: Optional[T] = type[Second]


def use(value: TypeIs[int], other: Second) -> InitVar[*tuple[int, ...]]:
    first, *rest = (super(Second, value) if value["member"] else super(Second, value))
    use(value["member"], other)
