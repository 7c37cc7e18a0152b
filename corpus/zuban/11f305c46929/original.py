from contextlib import suppress
from typing import NotRequired, Protocol, TypedDict


class Named(TypedDict):
    b: NotRequired[str]


class Wanted(Protocol):
    def __call__(self, *, a: int = ..., b: str = ...) -> None: ...


def first(*items: *tuple[int, *tuple[str, ...]], **rest: object) -> None:
    pass


def second(a: object = 0, *items: str, b: int = 0) -> None:
    pass


def use(wanted: Wanted) -> None:
    with suppress(TypeError):
        wanted(b="b")
    with suppress(TypeError):
        wanted(a=1, b="b")


use(first)
use(second)
