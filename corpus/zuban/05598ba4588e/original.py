from collections.abc import Callable, Sequence
from typing import Concatenate, Protocol


class Tool:
    weight: int = 1


class Factory[T, R](Protocol):
    def __call__(self, item: T, /, *, loud: bool = ...) -> R: ...


def make(*args: *tuple[int, *tuple[int, ...]], loud: bool = False) -> Tool:
    return Tool()


def build[T, R](factory: Factory[T, R], items: list[T]) -> list[R]:
    return [factory(item) for item in items]


items: list[int] = [1]

checked: Callable[Concatenate[int, ...], Tool] = make


def consume(item: Sequence[Tool]) -> None:
    print(item)


consume(item=list(map(make, items)))
