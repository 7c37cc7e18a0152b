from collections.abc import Callable, Mapping, Sequence
from typing import Protocol


class Tool:
    weight: int = 1


class Factory[T, R](Protocol):
    def __call__(self, item: T, /, *, loud: bool = ...) -> R: ...


def make(*args: *tuple[tuple[*tuple[int, ...], str], *tuple[int, ...]], loud: bool = False) -> Tool:
    return Tool()


def build[T, R](factory: Callable[[T], R], items: list[T]) -> list[R]:
    return [factory(item) for item in items]


items: list[tuple[*tuple[int, ...], str]] = [(0, 0, "a")]

checked: Sequence[Tool] = list(map(make, items))

results: Mapping[str, Factory[tuple[*tuple[int, ...], str], Tool]] = {"key": make}
