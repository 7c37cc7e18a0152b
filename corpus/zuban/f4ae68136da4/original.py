from contextlib import suppress


class Handler:
    def handle(self, first: str, /, second: int) -> None:
        pass


class Custom(Handler):
    def handle(self, *items: str | int, **rest: int) -> None:
        pass


def fire(handler: Handler) -> None:
    with suppress(TypeError, AttributeError, KeyError):
        handler.handle("a", 1)
    with suppress(TypeError, AttributeError, KeyError):
        handler.handle("a", second=1)


fire(Custom())
