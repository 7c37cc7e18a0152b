from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import NewType, Self

UserId = NewType("UserId", int)


class Base[T](ABC):
    def __init__(self, item: T) -> None:
        self.item = item

    @abstractmethod
    def weigh(self) -> int: ...


class Plain[T](Base[T]):
    def weigh(self) -> int:
        return 1

    def kind(self) -> Callable[[T], Self]:
        return Plain


class Fancy(Plain[list[UserId]]):
    pass


with suppress(TypeError, AttributeError, KeyError):
    made: Fancy = Fancy([UserId(1)]).kind()([UserId(1)])
