from enum import Flag


class Base(Flag):
    def label(self) -> str:
        return str(self.name)


class First(Base):
    ONE = 1
    TWO = 2


class Second(Base):
    ONE = 1
    TWO = 2


def use[T: (First, Second)](item: T) -> list[str]:
    return [member.label() for member in list(type(item)) if member in type(item)]


use(First.ONE)
