from enum import Enum
from typing import Any, Literal, NewType, Self


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


UserId = NewType("UserId", int)


class Color(Enum):
    RED = 1
    BLUE = 2


class Money:
    def __init__(self, cents: int) -> None:
        self.cents = cents

    def __add__(self, other: "Money") -> "Money":
        return Money(self.cents + (other.cents if isinstance(other, Money) else 0))

    def __radd__(self, other: int) -> "Money":
        return self

    def __iadd__(self, other: "Money | int") -> Self:
        return self

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Money):
            return NotImplemented
        return self.cents == other.cents

    def __hash__(self) -> int:
        return hash(self.cents)


wallet = Money(1)
wallet += 1
spent: Money | int = sum({wallet}, Money(0))


class Proxy[T]:
    def __init__(self, target: T) -> None:
        object.__setattr__(self, "target", target)

    target: T

    def __getattr__(self, name: str) -> Any:
        return getattr(self.target, name)

    def __setattr__(self, name: str, item: object) -> None:
        setattr(self.target, name, item)


proxy = Proxy(Dog())
proxy.tricks += 1
target: Animal = proxy.target


class Widget:
    @property
    def content(self) -> UserId:
        return UserId(1)

    @content.setter
    def content(self, content: UserId | list[Literal[Color.RED]]) -> None:
        print(content)


class Button(Widget):
    @property
    def content(self) -> UserId:
        return super().content

    @content.setter
    def content(self, content: UserId | list[Literal[Color.RED]] | None) -> None:
        print(content)

    @content.deleter
    def content(self) -> None:
        pass


button = Button()
button.content = [Color.RED]
content: UserId = button.content
del button.content
