from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Base:
    def renamed(self, name: str) -> Self:
        return self


class First(Base):
    pass


def use[T: Base](item: T) -> T:
    return item.renamed("a").renamed("b")


use(First())
