from collections.abc import Callable, Iterable, Sequence
from typing import Concatenate, Protocol


class Tool:
    weight: int = 1


class Factory[T, R](Protocol):
    def __call__(self, item: T, /, *, loud: bool = ...) -> R: ...


def make(*args: *tuple[bytes, *tuple[int, ...]], loud: bool = False) -> Tool:
    return Tool()


def build[T, R](factory: Factory[T, R], items: list[T]) -> list[R]:
    return [factory(item) for item in items]


items: list[bytes] = [b"a"]

checked: Sequence[Tool] = list(map(make, items))

results: Iterable[Callable[Concatenate[bytes, ...], Tool]] = [make for _ in range(1)]
