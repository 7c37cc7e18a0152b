from collections.abc import Callable
from contextlib import suppress
from typing import TypedDict


class Deferred[**P, R]:
    def __init__(self, function: Callable[P, R]) -> None:
        self._function = function

    def run(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self._function(*args, **kwargs)


class OnlyB(TypedDict):
    b: int


class BothBC(TypedDict):
    b: int
    c: int


def target(*items: *tuple[int, *tuple[int, ...], int], b: int) -> None:
    pass


def probe(one: tuple[int], two: tuple[int, int], only_b: OnlyB, both: BothBC) -> None:
    with suppress(TypeError):
        Deferred(target).run(*(), a=1, **both)
    with suppress(TypeError):
        Deferred(target).run(b=1)
    with suppress(TypeError):
        Deferred(target).run(1, b=1)
    with suppress(TypeError):
        Deferred(target).run(*(), c=1, **only_b)


probe((1,), (1, 2), {"b": 1}, {"b": 1, "c": 2})
