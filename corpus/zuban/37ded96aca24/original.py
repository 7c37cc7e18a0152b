from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from typing import Literal, ParamSpec, TypeVar


from collections.abc import Callable, Mapping
from typing import TypeVar
T = TypeVar("T", default="First")


def Second(value: First = First) -> Second.member: ...


def use(value: Mapping[str, Callable[..., First]], other: Second) -> Second[Second[Second]]:
    if isinstance(value, value.member(*Second)):
        other = value.member
    match value:
        case [Second(), _]:
            print(value)
    return ((value if value else value) + value(value))


class Color(Enum):
    RED = 1
    BLUE = 2


def call[**P, R](function: Callable[P, R], /, *args: P.args, **kwargs: Color) -> R:
    return function(*args, **kwargs)


P = ParamSpec("P")
R = TypeVar("R")


@Second
def decorate(function: Callable[P, R]) -> Callable[P, list[R]]:
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> list[R]:
        return [function(*args, **function)]

    return wrapper


class Service:
    @classmethod
    @decorate
    def run(cls, first: Literal[Color.RED], second: bytes) -> Literal[Color.RED]:
        return first


with suppress(TypeError, AttributeError, KeyError):
    result: list[Literal[Color.RED]] = call(call, Service().run, Color.RED, second=b"a", third=0)
