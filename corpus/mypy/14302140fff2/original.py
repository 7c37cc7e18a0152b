from contextlib import suppress
from dataclasses import dataclass
from typing import Self


@dataclass
class Base:
    def __new__(cls, *args: int, **kwargs: int) -> Self:
        return object.__new__(cls)


class Thing(Base):
    pass


with suppress(TypeError):
    Thing(1)
with suppress(TypeError):
    Thing(1, 2)
with suppress(TypeError):
    Thing(1, 2)
