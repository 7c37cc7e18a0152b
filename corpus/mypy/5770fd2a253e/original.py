from contextlib import suppress
from typing import TypedDict


class OnlyB(TypedDict):
    b: int


class BothBC(TypedDict):
    b: int
    c: int


def target(a: int, b: int, c: int = 0) -> None:
    pass


def probe(one: tuple[int], two: tuple[int, int], only_b: OnlyB, both: BothBC) -> None:
    with suppress(TypeError):
        target(1, **both)
    with suppress(TypeError):
        target(1, 2, b=1, **only_b)
    with suppress(TypeError):
        target(*one, *one, c=1)
    with suppress(TypeError):
        target(*one, *one, **both)


probe((1,), (1, 2), {"b": 1}, {"b": 1, "c": 2})
