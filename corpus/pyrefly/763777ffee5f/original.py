from collections.abc import Callable
from typing import Concatenate, Protocol, TypedDict, Unpack


class Named(TypedDict):
    b: str


class Wanted(Protocol):
    def __call__(self, *, a: int = ..., b: str = ...) -> None: ...


class First(Protocol):
    def __call__(self, *items: *tuple[*tuple[int, ...], str]) -> None: ...


class Second(Protocol):
    def __call__(self, a: int = 0, **rest: Unpack[Named]) -> None: ...


def probe(first: First, second: Second) -> None:
    from_first: Wanted = first
    from_second: Wanted = second
    plain_first: Callable[Concatenate[int, ...], None] = first
    plain_second: Callable[[], None] = second
