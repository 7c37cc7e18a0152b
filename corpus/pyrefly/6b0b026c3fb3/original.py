from abc import ABC, abstractmethod
from contextlib import suppress


class Base(ABC):
    @property
    @abstractmethod
    def size(self) -> int:
        return 0


class Mixin:
    def __init__(self) -> None:
        self.size = 1


class Thing(Mixin, Base):
    pass


with suppress(TypeError):
    Thing()
