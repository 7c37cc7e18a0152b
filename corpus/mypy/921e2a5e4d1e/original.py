from collections.abc import Callable
from typing import Concatenate, Final, Generic, ParamSpec, TypeGuard, TypeVar, TypeVarTuple

T = TypeVar("T")
P = ParamSpec("P")
Ts = TypeVarTuple("Ts")


class First(Generic[P]):
    member: Callable[*tuple[T, *Ts], *tuple[int, ...]]

    def __call__(self, *args: TypeGuard[int, ()]) -> Generic[[]]: ...


def Second(first: tuple[Ts, *Ts], *args: P.args, **kwargs: P.kwargs) -> P.args: ...


def use(value: First[None], other: Second[P.kwargs, *tuple[T, *Ts]]) -> Final[First[Concatenate[int, P]]]:
    first, *rest = (value[1:], *(value, *value))
    print(isinstance(value, Callable[[[P], Second[Concatenate[*Ts, ...]]], T]))
