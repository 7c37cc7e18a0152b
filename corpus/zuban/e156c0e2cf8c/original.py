from contextlib import suppress
from typing import NotRequired, Protocol, TypedDict


class Named(TypedDict):
    b: NotRequired[str]


class Wanted(Protocol):
    def __call__(self, a: int, /, *, b: str) -> None: ...


def first(*items: *tuple[int, *tuple[str, ...]], **rest: str) -> None:
    pass


def second(*items: *tuple[object, *tuple[object, ...]]) -> None:
    pass


def use(wanted: Wanted) -> None:
    with suppress(TypeError):
        wanted(1, b="b")
    with suppress(TypeError):
        wanted(1, b="b")


use(first)
use(second)
