from collections.abc import Callable
from typing import NotRequired, Protocol, TypedDict


class Named(TypedDict):
    b: NotRequired[str]


class Wanted(Protocol):
    def __call__(self, *items: int, b: str) -> None: ...


class First(Protocol):
    def __call__(self, *items: *tuple[*tuple[int, ...], str]) -> None: ...


class Second(Protocol):
    def __call__(self, a: int, *items: object, b: str = "") -> None: ...


def probe(first: First, second: Second) -> None:
    from_first: Wanted = first
    from_second: Wanted = second
    plain_first: Callable[[int, *tuple[str, ...]], None] = first
    plain_second: Callable[[int, *tuple[str, ...]], None] = second
