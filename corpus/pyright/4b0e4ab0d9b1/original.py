from abc import ABC, abstractmethod
from enum import Enum
from typing import Literal, Self


class Color(Enum):
    RED = 1
    BLUE = 2


class Builder[T](ABC):
    def __init__(self, item: T) -> None:
        self.item = item

    @property
    @abstractmethod
    def again(self) -> list[Self]: ...


class Concrete(Builder[Color]):
    @property
    def again(self) -> list[Self]:
        return [self]


class Special(Concrete):
    pass


built = Special(Color.RED).again[0]
same: Special = built
item: Literal[1, 2] = built.item
