from contextlib import suppress
from typing import NotRequired, Protocol, TypedDict, Unpack


class Named(TypedDict):
    b: NotRequired[str]


class Wanted(Protocol):
    def __call__(self, a: int, **rest: Unpack[Named]) -> None: ...


def first(*items: *tuple[int, str]) -> None:
    pass


def second(a: object = 0, b: str = "") -> None:
    pass


def use(wanted: Wanted) -> None:
    with suppress(TypeError):
        wanted(1, b="b")
    with suppress(TypeError):
        wanted(a=1, b="b")


use(first)
use(second)
