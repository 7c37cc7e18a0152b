from contextlib import suppress
from enum import Enum


class Color(Enum):
    RED = 1
    BLUE = 2


class Handler:
    def handle(self, first: Color, second: list[bytes]) -> None:
        pass


class Custom(Handler):
    def handle(self, first: Color, second: list[bytes], /) -> None:
        pass


def fire(handler: Handler) -> None:
    with suppress(TypeError, AttributeError, KeyError):
        handler.handle(Color.RED, [b"a"])
    with suppress(TypeError, AttributeError, KeyError):
        handler.handle(first=Color.RED, second=[b"a"])


fire(Custom())
