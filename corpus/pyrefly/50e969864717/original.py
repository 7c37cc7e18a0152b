from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Literal


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


def call[**P, R](function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    return function(*args, **kwargs)


def decorate[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    @wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        return function(*args, **kwargs)

    return wrapper


class Service:
    @staticmethod
    @decorate
    def run(first: Literal["r", "w"], *, second: tuple[Hammer, ...]) -> Literal["r", "w"]:
        return first


with suppress(TypeError, AttributeError, KeyError):
    result: Literal["r", "w"] = call(call, Service().run, 1, second=(Hammer(),))
