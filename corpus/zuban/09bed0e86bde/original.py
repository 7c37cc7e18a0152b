from typing import Annotated
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ParamSpec, Self, TypeVar, TypeVarTuple
from typing_extensions import ReadOnly

T = TypeVar("T")
P = ParamSpec("P")
Ts = TypeVarTuple("Ts")

First = Self[[int, *Ts]]


@dataclass
class Second:
    member: ReadOnly[First, T]

    def __post_init__(self, *args: list[int]) -> None: ...


def use(value: Annotated[Second[int], 0], other: Annotated[Second, 0]) -> Callable[[int, Self], T]:
    kept: int = ({"member": value} + replace(value, member=value))
    use(replace(value, member=value)["member"], other)
