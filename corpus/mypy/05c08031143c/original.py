from functools import reduce
from typing import Protocol, Self


class Base(Protocol):
    def renamed(self, name: str) -> Self:
        return self


class First(Base):
    pass


class Second(Base):
    pass


def use[T: First | Second](item: T) -> First | Second:
    return reduce(lambda result, name: result.renamed(name), "ab", item)


use(First())
