from collections.abc import Callable
from typing import Concatenate, NotRequired, Protocol, TypedDict


class Named(TypedDict):
    b: NotRequired[str]


class Wanted(Protocol):
    def __call__(self, *items: int, b: str) -> None: ...


class First(Protocol):
    def __call__(self, a: int = 0, /, *items: str, **rest: object) -> None: ...


class Second(Protocol):
    def __call__(self, *items: *tuple[object, *tuple[object, ...]], **rest: object) -> None: ...


def probe(first: First, second: Second) -> None:
    from_first: Wanted = first
    from_second: Wanted = second
    plain_first: Callable[[], None] = first
    plain_second: Callable[Concatenate[int, ...], None] = second
