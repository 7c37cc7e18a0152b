from contextlib import suppress


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Handler:
    def handle(self, first: str, /, second: Hammer) -> None:
        pass


class Custom(Handler):
    def handle(self, second: str | Hammer = Hammer(), *items: str | Hammer, **rest: str | Hammer) -> None:
        pass


def fire(handler: Handler) -> None:
    with suppress(TypeError, AttributeError, KeyError):
        handler.handle("a", Hammer())
    with suppress(TypeError, AttributeError, KeyError):
        handler.handle("a", second=Hammer())


fire(Custom())
