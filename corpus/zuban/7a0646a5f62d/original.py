from contextlib import suppress
from typing import Protocol, TypedDict


class Named(TypedDict):
    b: str


class Wanted(Protocol):
    def __call__(self, *items: *tuple[int, str]) -> None: ...


def first(a: int = 0, b: str = "", /, **rest: object) -> None:
    pass


def second(*items: *tuple[int, *tuple[str, ...]], **rest: str) -> None:
    pass


def use(wanted: Wanted) -> None:
    with suppress(TypeError):
        wanted(1, "b")
    with suppress(TypeError):
        wanted(1, "b")


use(first)
use(second)
