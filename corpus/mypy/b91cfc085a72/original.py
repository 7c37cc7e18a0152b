from typing import Concatenate, Optional, ParamSpec, Self, TypeAlias, TypeVar, TypeVarTuple, Unpack

T = TypeVar("T")
P = ParamSpec("P")
Ts = TypeVarTuple("Ts")

First: TypeAlias[Unpack[Ts], *tuple[()]]

type Second[T] = First[*tuple[T, *Ts]]


def use(value: Optional[Concatenate[*Ts, ...]], other: Second) -> First[Self]:
    for value in {"member": [item for item in value]}:
        other = (lambda item=value: value)["member"]
    first, *rest = (value | value)(**value[1:])
