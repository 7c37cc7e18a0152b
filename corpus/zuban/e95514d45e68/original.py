from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Literal


def call[**P, R](function: Callable[[Callable[P, R]], Callable[P, R]], /, *args: P.args, **kwargs: P.kwargs) -> R:
    return function(*args, **kwargs)


def decorate[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    @wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        return function(*args, **kwargs)

    return wrapper


class Service:
    @decorate
    def run(self, first: str, second: tuple[Literal[1, 2], ...]) -> str:
        return first


with suppress(TypeError, AttributeError, KeyError):
    result: str = call(call, Service().run, "a", second=(3,))
