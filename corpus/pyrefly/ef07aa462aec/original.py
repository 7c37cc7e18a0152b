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
    return [member.label() for member in type(item).__members__.values()]


use(First.ONE)
