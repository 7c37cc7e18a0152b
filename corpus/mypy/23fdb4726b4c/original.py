from contextlib import suppress
from typing import NotRequired, Protocol, TypedDict


class Named(TypedDict):
    b: NotRequired[str]


class Wanted(Protocol):
    def __call__(self, *items: *tuple[*tuple[int, ...], str]) -> None: ...


def first(*items: int | str) -> None:
    pass


def second(a: int = 0, b: object = "", **rest: int) -> None:
    pass


def use(wanted: Wanted) -> None:
    with suppress(TypeError):
        wanted("b")
    with suppress(TypeError):
        wanted(1, 2, "b")


use(first)
use(second)
