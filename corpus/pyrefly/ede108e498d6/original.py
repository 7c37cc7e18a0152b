from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Protocol


class Tool:
    weight: int = 1


class Color(Enum):
    RED = 1
    BLUE = 2


class Factory[T, R](Protocol):
    def __call__(self, item: T, /, *, loud: bool = ...) -> R: ...


@dataclass
class make[T](Tool):
    item: T
    loud: bool = False


def build[T, R](factory: Callable[[T], R], items: list[T]) -> list[R]:
    return [factory(item) for item in items]


items: list[tuple[int, Color]] = [(0, Color.RED)]

checked: Sequence[Tool] = build(make, items)

results: Sequence[Factory[tuple[int, Color], Tool]] = [make]
