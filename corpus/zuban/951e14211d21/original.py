from contextlib import suppress
from typing import Protocol


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Handler(Protocol):
    def __call__(self, first: str, /, **rest: tuple[*tuple[int, ...], type[Hammer]]) -> object: ...


class Listener:
    def __call__(self, second: str | tuple[*tuple[int, ...], type[Hammer]] = (0, 0, Hammer), *items: str | tuple[*tuple[int, ...], type[Hammer]], **rest: str | tuple[*tuple[int, ...], type[Hammer]]) -> None:
        pass


def fire(handler: Handler) -> None:
    with suppress(TypeError, AttributeError, KeyError):
        handler("a", second=(0, 0, Hammer))
    with suppress(TypeError, AttributeError, KeyError):
        handler("a", first=(0, 0, Hammer))


fire(Listener())
