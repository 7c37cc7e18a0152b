from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, Self, TypeAlias


class Shape[T](ABC):
    @abstractmethod
    def make(self) -> Self:
        raise NotImplementedError


class Partial[T](Shape[T]):
    pass


def build[S](factory: Callable[[], S]) -> S:
    return factory()


Alias: TypeAlias = Partial[Literal["r", "w"]]

with suppress(TypeError, AttributeError, KeyError):
    Partial[Literal["r", "w"]]()
