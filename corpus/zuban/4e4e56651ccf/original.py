from collections.abc import Callable, Sequence
from typing import Protocol


def invoke[**P, R](function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    return function(*args, **kwargs)


class Works(Protocol):
    def work[T: int](self, items: Sequence[T], default: T | None = None) -> T: ...


class Worker:
    def work[T: int](self, items: Sequence[T], default: T | None = None) -> T:
        return default or items[0]


def hire() -> Works:
    return Worker()


result: int = invoke(hire().work, [1])
