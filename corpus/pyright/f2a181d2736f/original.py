from collections.abc import Sequence
from contextlib import suppress


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Handler:
    def handle(self, first: tuple[*tuple[int, ...], bool], /, **rest: Hammer) -> None:
        pass


class Custom(Handler):
    def handle(self, first: tuple[*tuple[int, ...], bool], **rest: Sequence[Hammer]) -> None:
        pass


def fire(handler: Handler) -> None:
    with suppress(TypeError, AttributeError, KeyError):
        handler.handle((0, 0, True), second=Hammer())
    with suppress(TypeError, AttributeError, KeyError):
        handler.handle((0, 0, True), first=Hammer())


fire(Custom())
