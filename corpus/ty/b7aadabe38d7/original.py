from typing import Self


class Base(list[str]):
    def __neg__(self) -> Self:
        return self

    def __truediv__(self, other: float) -> Self:
        return self

    def __rtruediv__(self, other: float) -> Self:
        return self

    def __abs__(self) -> Self:
        return self


class First(Base):
    pass


class Second(Base):
    pass


def use[T: (First, Second)](item: T) -> T:
    return abs(item)


use(First())
