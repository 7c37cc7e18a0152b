from collections.abc import Callable
from contextlib import suppress
from typing import TypedDict


def invoke[**P, R](function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    return function(*args, **kwargs)


class OnlyB(TypedDict):
    b: int


class BothBC(TypedDict):
    b: int
    c: int


def target(a: int, /, b: int = 0, *, c: int) -> None:
    pass


def probe(one: tuple[int], two: tuple[int, int], only_b: OnlyB, both: BothBC) -> None:
    with suppress(TypeError):
        invoke(target, *one, *one, c=1, **only_b)
    with suppress(TypeError):
        invoke(target, *two, c=1, **only_b)
    with suppress(TypeError):
        invoke(target, 1, *one, c=1)
    with suppress(TypeError):
        invoke(target, 1, 2, )


probe((1,), (1, 2), {"b": 1}, {"b": 1, "c": 2})
