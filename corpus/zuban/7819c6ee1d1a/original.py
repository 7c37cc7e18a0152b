from collections.abc import Callable, Mapping, Sequence
from typing import Concatenate, Protocol


class Tool:
    weight: int = 1


class Factory[T, R](Protocol):
    def __call__(self, item: T, /, *, loud: bool = ...) -> R: ...


def make[T](item: T, /, *rest: T, loud: bool = False) -> Tool:
    return Tool()


def build[T, R](factory: Callable[[T], R], items: list[T]) -> list[R]:
    return [factory(item) for item in items]


items: list[range] = [range(1)]

checked: Sequence[Tool] = list(map(make, items))

results: Mapping[str, Callable[Concatenate[range, ...], Tool]] = {"key": make}
