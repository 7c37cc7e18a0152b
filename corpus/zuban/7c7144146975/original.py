from contextlib import suppress
from typing import NotRequired, Protocol, TypedDict


class Named(TypedDict):
    b: NotRequired[str]


class Wanted(Protocol):
    def __call__(self, a: int, /, *items: str) -> None: ...


def first(a: object = 0, /, b: str = "", **rest: object) -> None:
    pass


def second(*items: *tuple[object, *tuple[object, ...]], **rest: str) -> None:
    pass


def use(wanted: Wanted) -> None:
    with suppress(TypeError):
        wanted(1)
    with suppress(TypeError):
        wanted(1, "b", "c")


use(first)
use(second)
