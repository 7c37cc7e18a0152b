from contextlib import suppress
from typing import TypedDict


class OnlyB(TypedDict):
    b: int


class BothBC(TypedDict):
    b: int
    c: int


class Target:
    def __call__(self, a: int, /, b: int = 0, *, c: int = 0) -> None:
        pass


def probe(one: tuple[int], two: tuple[int, int], only_b: OnlyB, both: BothBC) -> None:
    with suppress(TypeError):
        Target()(1, b=1, c=2)
    with suppress(TypeError):
        Target()(*one, *one, b=1, **only_b)
    with suppress(TypeError):
        Target()(1, b=1, c=2)
    with suppress(TypeError):
        Target()(1, *one, c=1, **only_b)


probe((1,), (1, 2), {"b": 1}, {"b": 1, "c": 2})
