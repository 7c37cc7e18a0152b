from contextlib import suppress
from typing import Protocol, TypedDict


class Named(TypedDict):
    b: str


class Wanted(Protocol):
    def __call__(self, *items: *tuple[*tuple[int, ...], str]) -> None: ...


def first(*items: object, a: int) -> None:
    pass


def second(a: int, *items: object, b: int = 0) -> None:
    pass


def use(wanted: Wanted) -> None:
    with suppress(TypeError):
        wanted("b")
    with suppress(TypeError):
        wanted(1, 2, "b")


use(first)
use(second)
