from collections.abc import Callable, Sequence
from typing import Protocol


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Factory[T, R](Protocol):
    def __call__(self, item: T, /, *, loud: bool = ...) -> R: ...


def make(*args: *tuple[Hammer, *tuple[int, ...]], loud: bool = False) -> Tool:
    return Tool()


def build[T, R](factory: Callable[[T], R], items: list[T]) -> list[R]:
    return [factory(item) for item in items]


items: list[Hammer] = [Hammer()]

checked: Factory[Hammer, Tool] = make

result: Sequence[Tool] = list(map(make, items))
