from contextlib import suppress
from typing import TypedDict


class OnlyB(TypedDict):
    b: int


class BothBC(TypedDict):
    b: int
    c: int


class Target:
    @classmethod
    def make(cls, a: int, *items: *tuple[()], **rest: int) -> None:
        pass


def probe(one: tuple[int], two: tuple[int, int], only_b: OnlyB, both: BothBC) -> None:
    with suppress(TypeError):
        Target.make(1, a=1)
    with suppress(TypeError):
        Target.make(a=1)
    with suppress(TypeError):
        Target.make(*one, *one, a=1)
    with suppress(TypeError):
        Target.make(1, *one, c=1)


probe((1,), (1, 2), {"b": 1}, {"b": 1, "c": 2})
