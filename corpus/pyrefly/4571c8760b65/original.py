from enum import IntEnum


class Base(IntEnum):
    def label(self) -> str:
        return str(self.name)


class First(Base):
    ONE = 1
    TWO = 2


class Second(Base):
    ONE = 1
    TWO = 2


def use[T: Base](item: T) -> list[str]:
    first, *_ = type(item)
    return [first.label()]


use(First.ONE)
