from collections.abc import Callable
from typing import Concatenate, Protocol, TypedDict


class Named(TypedDict):
    b: str


class Wanted(Protocol):
    def __call__(self, *items: int, b: str) -> None: ...


class First(Protocol):
    def __call__(self, *items: *tuple[object, *tuple[object, ...]], **rest: object) -> None: ...


class Second(Protocol):
    def __call__(self, *items: int | str, a: int) -> None: ...


def probe(first: First, second: Second) -> None:
    from_first: Wanted = first
    from_second: Wanted = second
    plain_first: Callable[[int], None] = first
    plain_second: Callable[Concatenate[int, ...], None] = second
