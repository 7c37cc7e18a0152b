from collections.abc import Callable
from typing import NotRequired, Protocol, TypedDict


class Named(TypedDict):
    b: NotRequired[str]


class Wanted(Protocol):
    def __call__(self, a: int, /, **rest: str) -> None: ...


class First(Protocol):
    def __call__(self, a: int, /, *items: object, b: int = 0, **rest: str) -> None: ...


class Second(Protocol):
    def __call__(self, *items: *tuple[int, str], **rest: int) -> None: ...


def probe(first: First, second: Second) -> None:
    from_first: Wanted = first
    from_second: Wanted = second
    plain_first: Callable[[*tuple[int, ...], str], None] = first
    plain_second: Callable[[*tuple[int, ...], str], None] = second
