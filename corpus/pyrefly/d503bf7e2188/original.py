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


def use[T: (First, Second)](item: T) -> list[str]:
    return [type(item)["ONE"].label(), type(item)(2).label()]


use(First.ONE)
