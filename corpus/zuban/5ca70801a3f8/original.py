from collections.abc import Callable
from typing import Concatenate, Protocol, TypedDict


class Named(TypedDict):
    b: str


class Wanted(Protocol):
    def __call__(self, a: int, /, *items: str) -> None: ...


class First(Protocol):
    def __call__(self, *items: *tuple[*tuple[int, ...], str]) -> None: ...


class Second(Protocol):
    def __call__(self, *items: *tuple[int, *tuple[str, ...]], **rest: object) -> None: ...


def probe(first: First, second: Second) -> None:
    from_first: Wanted = first
    from_second: Wanted = second
    plain_first: Callable[Concatenate[int, ...], None] = first
    plain_second: Callable[[*tuple[int, ...], str], None] = second
