from contextlib import suppress
from typing import NotRequired, Protocol, TypedDict, Unpack


class Named(TypedDict):
    b: NotRequired[str]


class Wanted(Protocol):
    def __call__(self, a: int, /, **rest: str) -> None: ...


def first(a: int, /, *, b: str, **rest: object) -> None:
    pass


def second(a: int, **rest: Unpack[Named]) -> None:
    pass


def use(wanted: Wanted) -> None:
    with suppress(TypeError):
        wanted(1, b="b")
    with suppress(TypeError):
        wanted(1, a="a", c="c")


use(first)
use(second)
