from collections.abc import Callable
from typing import Concatenate, Protocol, TypedDict


class Named(TypedDict):
    b: str


class Wanted(Protocol):
    def __call__(self, a: int, /, *, b: str) -> None: ...


class First(Protocol):
    def __call__(self, a: int, *items: str, b: int = 0) -> None: ...


class Second(Protocol):
    def __call__(self, a: int = 0, *, b: str, **rest: str) -> None: ...


def probe(first: First, second: Second) -> None:
    from_first: Wanted = first
    from_second: Wanted = second
    plain_first: Callable[Concatenate[int, ...], None] = first
    plain_second: Callable[[int, str], None] = second
