from contextlib import suppress
from typing import Self, TypedDict


class OnlyB(TypedDict):
    b: int


class BothBC(TypedDict):
    b: int
    c: int


class Target:
    def __new__(cls, a: int, /, b: int = 0, *, c: int = 0) -> Self:
        return super().__new__(cls)


def probe(one: tuple[int], two: tuple[int, int], only_b: OnlyB, both: BothBC) -> None:
    with suppress(TypeError):
        Target(*one, *one, b=1, **only_b)
    with suppress(TypeError):
        Target(*one, *one, a=1)
    with suppress(TypeError):
        Target(*one, *one, **only_b)
    with suppress(TypeError):
        Target(*two, c=1)


probe((1,), (1, 2), {"b": 1}, {"b": 1, "c": 2})
