from enum import Enum


class Base(Enum):
    def label(self) -> str:
        return str(self.name)


class First(Base):
    ONE = 1
    TWO = 2


class Second(Base):
    ONE = 1
    TWO = 2


def use[T: (First, Second)](item: T) -> list[str]:
    first, *_ = type(item)
    return [first.label()]


use(First.ONE)
