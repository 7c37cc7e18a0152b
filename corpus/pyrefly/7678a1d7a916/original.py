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
    return [member.label() for member in sorted(type(item), key=id)]


use(First.ONE)
