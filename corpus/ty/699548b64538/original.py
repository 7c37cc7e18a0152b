from collections.abc import Callable
from typing import Concatenate, Never, ParamSpec, TypeVar, TypeVarTuple, Union, Unpack
from typing_extensions import ReadOnly, TypeIs

T = TypeVar("T")
P = ParamSpec("P")
Ts = TypeVarTuple("Ts")


class First[T: Union[int, P.kwargs]]:
    member: T


def Second(first: Callable[[None, T], T], *args: P.args, **kwargs: ReadOnly[Never]) -> TypeIs[Unpack[Ts], None]: ...


def use(value: Callable[Unpack[Ts], Concatenate[int, P]], other: Second[P, int]) -> None:
    value = value
    print(Callable[P.args, Never](value))
