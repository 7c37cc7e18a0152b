from contextlib import suppress


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Handler:
    def handle(self, first: int, second: Dog) -> None:
        pass


class Custom(Handler):
    def handle(self, *items: int | Dog, **rest: Dog) -> None:
        pass


def fire(handler: Handler) -> None:
    with suppress(TypeError, AttributeError, KeyError):
        handler.handle(1, Dog())
    with suppress(TypeError, AttributeError, KeyError):
        handler.handle(first=1, second=Dog())


fire(Custom())
