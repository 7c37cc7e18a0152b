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


def use[T: Base](item: T) -> list[str]:
    return [type(item)["ONE"].label(), type(item)(2).label()]


use(First.ONE)
