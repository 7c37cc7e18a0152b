from abc import abstractmethod
from contextlib import suppress
from typing import Protocol


class Base(Protocol):
    @abstractmethod
    def size(self) -> int:
        return 0


class Mixin:
    size: int


class Thing(Mixin, Base):
    pass


with suppress(TypeError):
    Thing()
