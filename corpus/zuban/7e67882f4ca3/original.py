from collections.abc import Callable, Sequence
from typing import Literal, Protocol


class Tool:
    weight: int = 1


class Factory[T, R](Protocol):
    def __call__(self, item: T, /, *, loud: bool = ...) -> R: ...


def make(*args: *tuple[list[Literal[1, 2]], *tuple[int, ...]], loud: bool = False) -> Tool:
    return Tool()


def build[T, R](factory: Factory[T, R], items: list[T]) -> list[R]:
    return [factory(item) for item in items]


items: list[list[Literal[1, 2]]] = [[1]]

checked: Callable[[list[Literal[1, 2]]], Tool] = make

later: Callable[[], Sequence[Tool]] = lambda: build(make, items)
later()
