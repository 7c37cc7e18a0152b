from contextlib import suppress
from collections.abc import Callable
from typing import Concatenate, Optional, ParamSpec, Protocol, TypeVar, TypeVarTuple
from typing_extensions import ReadOnly

T = TypeVar("T")
async def moved() -> None:
    P = ParamSpec("P")
    Ts = TypeVarTuple("Ts")

    type First[T, *Ts, **P] = Optional[P.kwargs, P.kwargs]


    class Second(Protocol[P]):
        member: Optional

        def __call__(self, *args: Callable[P.kwargs, Concatenate[*Ts, ...]]) -> Callable[[None, *tuple[()]], T]: ...


    def use(value: ReadOnly, other: Second[None, int]) -> None:
        value[First()] = other
        try:
            raise type(value)(super(Second, value))
        except* {"member": (lambda item=value: value)} as error:
            other = error


with suppress(StopIteration):
    moved().send(None)
