from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Final, ParamSpec, TypeVar, TypeVarTuple
from typing_extensions import ReadOnly

T = TypeVar("T")
P = ParamSpec("P")
Ts = TypeVarTuple("Ts")

type First[T] = Callable[list[P], *tuple[int, ...]]


@dataclass
class Second[**P]:
    member: tuple[P.args, ()]

    def __post_init__(self, *args: Callable[[(), *Ts], T]) -> None: ...


def use(value: First[*tuple[()]], other: Second[Final | None | None, T]) -> ReadOnly['']:
    while value:
        value = (value(*value) + partial(value, value))
    print(isinstance(value, Second[P.kwargs]))
