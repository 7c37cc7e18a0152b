from contextlib import suppress
from typing import Protocol, TypedDict


class Named(TypedDict):
    b: str


class Wanted(Protocol):
    def __call__(self, a: int, /, **rest: str) -> None: ...


def first(a: object = 0, /, *items: str, **rest: str) -> None:
    pass


def second(a: int, *items: str, b: object = "", **rest: object) -> None:
    pass


def use(wanted: Wanted) -> None:
    with suppress(TypeError):
        wanted(1, b="b")
    with suppress(TypeError):
        wanted(1, a="a", c="c")


use(first)
use(second)
