from contextlib import suppress
from typing import TypedDict


class OnlyB(TypedDict):
    b: int


class BothBC(TypedDict):
    b: int
    c: int


class Target:
    @classmethod
    def make(cls, *items: *tuple[int, *tuple[int, ...], int], b: int) -> None:
        pass


def probe(one: tuple[int], two: tuple[int, int], only_b: OnlyB, both: BothBC) -> None:
    with suppress(TypeError):
        Target.make(b=1)
    with suppress(TypeError):
        Target.make(1, 2, )
    with suppress(TypeError):
        Target.make(1, c=1)
    with suppress(TypeError):
        Target.make(1, 2, c=1)


probe((1,), (1, 2), {"b": 1}, {"b": 1, "c": 2})
