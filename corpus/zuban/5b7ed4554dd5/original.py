from abc import abstractmethod
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol


class Base(Protocol):
    @abstractmethod
    def size(self) -> int:
        return 0


class Mixin:
    pass


@dataclass
class Thing(Mixin, Base):
    pass


with suppress(TypeError):
    Thing()
