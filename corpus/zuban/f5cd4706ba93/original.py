from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Base:
    def children(self) -> Sequence[Self]:
        return [self]

    def pair(self) -> tuple[Self, Self]:
        return self, self


class First(Base):
    pass


def use[T: Base](item: T) -> T:
    _, second = item.pair()
    return second


use(First())
