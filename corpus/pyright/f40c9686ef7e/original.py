from abc import ABC, abstractmethod
from enum import Enum
from typing import Self


class Color(Enum):
    RED = 1
    BLUE = 2


class Builder[T](ABC):
    def __init__(self, item: T) -> None:
        self.item = item

    @classmethod
    @abstractmethod
    def again(cls) -> list[Self]: ...


class Concrete(Builder[list[Color]]):
    @classmethod
    def again(cls) -> list[Self]:
        return [cls([None])]


class Special(Concrete):
    pass


built = Special([Color.RED]).again()[0]
same: Special = built
item: str = built.item
