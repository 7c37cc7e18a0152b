from contextlib import suppress
from typing import Protocol


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Handler(Protocol):
    def __call__(self, first: bool, /, second: tuple[int, Hammer]) -> object: ...


class Listener:
    def __call__(self, *items: bool | tuple[int, Hammer], **rest: tuple[int, Hammer]) -> None:
        pass


def fire(handler: Handler) -> None:
    with suppress(TypeError, AttributeError, KeyError):
        handler(True, (0, Hammer()))
    with suppress(TypeError, AttributeError, KeyError):
        handler(True, second=(0, Hammer()))


fire(Listener())
