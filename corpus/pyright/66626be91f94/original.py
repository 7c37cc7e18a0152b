from contextlib import suppress
from enum import Enum


class Color(Enum):
    RED = 1
    BLUE = 2


class Handler:
    def handle(self, first: tuple[int, Color], *, second: int) -> None:
        pass


class Custom(Handler):
    def handle(self, first: tuple[int, Color], second: int) -> None:
        pass


def fire(handler: Handler) -> None:
    with suppress(TypeError, AttributeError, KeyError):
        handler.handle((0, Color.RED), second=1)
    with suppress(TypeError, AttributeError, KeyError):
        handler.handle(first=(0, Color.RED), second=1)


fire(Custom())
