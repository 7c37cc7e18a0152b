from collections.abc import Callable, Sequence
from typing import Concatenate, Protocol


class Tool:
    weight: int = 1


class Factory[T, R](Protocol):
    def __call__(self, item: T, /, *, loud: bool = ...) -> R: ...


def make[T](item: T, /, *rest: T, loud: bool = False) -> Tool:
    return Tool()


def build[T, R](factory: Factory[T, R], items: list[T]) -> list[R]:
    return [factory(item) for item in items]


items: list[bool] = [True]

checked: Callable[Concatenate[bool, ...], Tool] = make


def produce(ready: bool) -> tuple[Sequence[Tool], int] | None:
    return (build(make, items), 1) if ready else None


produce(True)
