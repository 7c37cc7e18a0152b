from collections.abc import Callable
from typing import Protocol, TypedDict


class Named(TypedDict):
    b: str


class Wanted(Protocol):
    def __call__(self, *, a: int = ..., b: str = ...) -> None: ...


class First(Protocol):
    def __call__(self, a: object = 0, b: int = 0, /, **rest: object) -> None: ...


class Second(Protocol):
    def __call__(self, a: int, *, b: str = "") -> None: ...


def probe(first: First, second: Second) -> None:
    from_first: Wanted = first
    from_second: Wanted = second
    plain_first: Callable[[int, str], None] = first
    plain_second: Callable[[int, str], None] = second
