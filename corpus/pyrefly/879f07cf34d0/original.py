from contextlib import suppress
from typing import Protocol, TypedDict


class Named(TypedDict):
    b: str


class Wanted(Protocol):
    def __call__(self, a: int, b: str = ..., /) -> None: ...


def first(a: int = 0, b: str = "", /) -> None:
    pass


def second(*items: *tuple[object, *tuple[object, ...]], **rest: str) -> None:
    pass


def use(wanted: Wanted) -> None:
    with suppress(TypeError):
        wanted(1)
    with suppress(TypeError):
        wanted(1, "b")


use(first)
use(second)
