from collections.abc import Callable
from contextlib import suppress
from typing import Literal, ParamSpec, TypeVar


def call[**P, R](function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    return function(*args, **kwargs)


P = ParamSpec("P")
R = TypeVar("R")


def decorate(function: Callable[P, R]) -> Callable[P, list[R]]:
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> list[R]:
        return [function(*args, **kwargs)]

    return wrapper


class Service:
    @classmethod
    @decorate
    def run(cls, first: bool, *, second: list[Literal["r", "w"]]) -> bool:
        return first


with suppress(TypeError, AttributeError, KeyError):
    result: list[bool] = call(call, Service.run, *(True, ["r"], 0))
