from typing import NamedTuple


class Base(NamedTuple):
    content: int
    size: int = 0


class First(Base):
    pass


class Second(Base):
    pass


def use[T: Base](item: T) -> list[Base]:
    return list(map(type(item), [1]))


use(First(1))
