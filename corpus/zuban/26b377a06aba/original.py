from collections.abc import Callable
from dataclasses import dataclass


def invoke[**P, R](function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    return function(*args, **kwargs)


@dataclass
class Base:
    content: int
    size: int = 0


class First(Base):
    pass


class Second(Base):
    pass


def use[T: Base](item: T) -> list[Base]:
    return [invoke(type(item), 1, size=1)]


use(First(1))
