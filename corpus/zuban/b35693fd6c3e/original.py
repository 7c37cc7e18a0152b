from contextlib import suppress
from typing import Protocol, TypedDict


class Named(TypedDict):
    b: str


class Wanted(Protocol):
    def __call__(self, a: int, /, **rest: str) -> None: ...


def first(a: int, b: object = "", **rest: str) -> None:
    pass


def second(a: int, b: int = 0, /, **rest: int) -> None:
    pass


def use(wanted: Wanted) -> None:
    with suppress(TypeError):
        wanted(1, b="b")
    with suppress(TypeError):
        wanted(1, a="a", c="c")


use(first)
use(second)
