from collections.abc import Callable
from typing import NotRequired, Protocol, TypedDict, Unpack


class Named(TypedDict):
    b: NotRequired[str]


class Wanted(Protocol):
    def __call__(self, a: int, **rest: Unpack[Named]) -> None: ...


class First(Protocol):
    def __call__(self, a: int, b: str = "") -> None: ...


class Second(Protocol):
    def __call__(self, a: int = 0, *items: str, **rest: Unpack[Named]) -> None: ...


def probe(first: First, second: Second) -> None:
    from_first: Wanted = first
    from_second: Wanted = second
    plain_first: Callable[[*tuple[int, ...], str], None] = first
    plain_second: Callable[[int, str], None] = second
