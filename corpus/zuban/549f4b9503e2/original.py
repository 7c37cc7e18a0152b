from collections.abc import Callable
from typing import NamedTuple


class Base(NamedTuple):
    content: int
    size: int = 0


class First(Base):
    pass


class Second(Base):
    pass


def use[T: Base](item: T) -> list[Base]:
    factory: Callable[[int], Base] = type(item)
    return [factory(1)]


use(First(1))
