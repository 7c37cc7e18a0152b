from typing import Protocol, Self


class Base(Protocol):
    def renamed(self, name: str) -> Self:
        return self


class First(Base):
    pass


class Second(Base):
    pass


def use(item: First | Second) -> First | Second:
    return next(map(item.renamed, "ab"))


use(First())
