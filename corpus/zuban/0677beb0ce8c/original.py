from collections.abc import Callable, Sequence
from enum import Enum
from typing import Concatenate, Protocol


class Tool:
    weight: int = 1


class Color(Enum):
    RED = 1
    BLUE = 2


class Factory[T, R](Protocol):
    def __call__(self, item: T, /, *, loud: bool = ...) -> R: ...


def make[T](item: T, /, *rest: T, loud: bool = False) -> Tool:
    return Tool()


def build[T, R](factory: Factory[T, R], items: list[T]) -> list[R]:
    return [factory(item) for item in items]


items: list[Color] = [Color.RED]

checked: Sequence[Tool] = list(map(make, items))


def consume(item: Callable[Concatenate[Color, ...], Tool] | range) -> None:
    print(item)


consume(item=make)
