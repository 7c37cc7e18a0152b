from collections.abc import Iterator
from collections.abc import Callable
from typing import ParamSpec, Self, TypeVar, TypeVarTuple

T = TypeVar("T")
P = ParamSpec("P")
def moved() -> Iterator[None]:
    Ts = TypeVarTuple("Ts")

    First = Self[()]


    def Second(first: Callable[[[], ...], T], *args: P.args, **kwargs: P.kwargs) -> Callable[*tuple[T, *Ts], [int, *Ts]]: ...


    def use(value: First, other: Second[*tuple[int, ...], *tuple[int, ...]]) -> Callable[[], list[None, 0]]:
        del value.member, other[0]
        use(First(), other)
    yield


list(moved())
