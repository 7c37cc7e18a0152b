from contextlib import suppress
from dataclasses import dataclass
from typing import Self


@dataclass
class Base[T]:
    def __new__(cls, a: int, b: int = 0) -> Self:
        return object.__new__(cls)


class Thing(Base):
    pass


with suppress(TypeError):
    Thing(a=1)
with suppress(TypeError):
    Thing(1)
with suppress(TypeError):
    Thing()
