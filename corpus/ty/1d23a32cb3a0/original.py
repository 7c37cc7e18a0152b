from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Generic, Self, TypeVar

T = TypeVar("T")


class Node(ABC, Generic[T]):
    def __init__(self, item: T) -> None:
        self.item = item

    @abstractmethod
    def weigh(self) -> int: ...

    def choose(self, other: Self) -> Self:
        return self if other is None else other


class Left(Node[T]):
    def weigh(self) -> int:
        return 1


class Right(Node[bytes]):
    def weigh(self) -> int:
        return 2


with suppress(TypeError, AttributeError, KeyError):
    chosen: Node[bytes] = Right(b"a").choose(Left[bytes](b"a"))
