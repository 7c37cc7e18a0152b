from typing import Self


class Base(list[int]):
    @classmethod
    def parse(cls, text: str) -> Self:
        return cls()


class First(Base):
    pass


class Second(Base):
    pass


def use[T: (First, Second)](item: T) -> T:
    return item.__class__.parse("a")


use(First())
