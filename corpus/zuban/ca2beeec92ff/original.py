from collections.abc import Callable, Sequence
from enum import Enum
from typing import Literal, Protocol


class Color(Enum):
    RED = 1
    BLUE = 2


class Tool:
    weight: int = 1


class Factory[T, R](Protocol):
    def __call__(self, item: T, /, *, loud: bool = ...) -> R: ...


def make(*args: *tuple[Literal[Color.RED], *tuple[int, ...]], loud: bool = False) -> Tool:
    return Tool()


def build[T, R](factory: Callable[[T], R], items: list[T]) -> list[R]:
    return [factory(item) for item in items]


items: list[Literal[Color.RED]] = [Color.RED]

checked: Factory[Literal[Color.RED], Tool] = make


def produce() -> Sequence[Tool] | None:
    return build(make, items)


produce()
