from collections.abc import Callable
from typing import NamedTuple


class Base(NamedTuple):
    content: int
    size: int = 0


class First(Base):
    pass


def use[T: type[Base]](kind: T) -> list[Base]:
    factory: Callable[[int], Base] = kind
    return [factory(1)]


use(First)
