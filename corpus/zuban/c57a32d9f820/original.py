from contextlib import suppress


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Handler:
    def handle(self, first: Dog, /, **rest: bool) -> None:
        pass


class Custom(Handler):
    def handle(self, second: Dog | bool = True, *items: Dog | bool, **rest: Dog | bool) -> None:
        pass


def fire(handler: Handler) -> None:
    with suppress(TypeError, AttributeError, KeyError):
        handler.handle(Dog(), second=True)
    with suppress(TypeError, AttributeError, KeyError):
        handler.handle(Dog(), first=True)


fire(Custom())
