from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from typing import Literal, ParamSpec, TypeVar


from collections.abc import Callable
from typing import Concatenate, Never
class First[T, *Ts, **P]:
    member: Callable[Concatenate[T, *tuple[T, *Ts], P], T]

    def __init__(self, second: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> None: ...
    def __call__(self, *args: *Ts) -> First[*tuple[T, ...], Never]: ...


type Second[T, *Ts, **P] = tuple[*tuple[T, *Ts]]


def use[T, *Ts, **P](value: Callable[P, Callable[Concatenate[Never, *Ts, P], T]], other: type[tuple[T]]) -> T:
    print(call(value, call, other))
    if isinstance(value, (value | First(value))):
        other = value.member
    return value(0, lambda *items: items)


class Color(Enum):
    RED = 1
    BLUE = 2


def call[**P, R](function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    return function(*args, **kwargs)


P = ParamSpec("P")
R = TypeVar("R")


def decorate(function: Callable[P, R]) -> Callable[P, list[R]]:
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> list[R]:
        return [function(*args, **kwargs)]

    return wrapper


class Service(Second):
    @classmethod
    @decorate
    def run(cls, first: Literal[Color.RED], second: bytes) -> Literal[Color.RED]:
        return first


with suppress(TypeError, AttributeError, KeyError):
    result: list[Literal[Color.RED]] = call(call, Service().run, Color.RED, second=b"a", third=0)
