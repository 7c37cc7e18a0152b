from contextlib import suppress
from typing import Self


class Base:
    def __init__(self, a: int) -> None:
        pass


class Thing(Base):
    def __new__(cls, *args: int, **kwargs: int) -> Self:
        return object.__new__(cls)


with suppress(TypeError):
    Thing(a=1)
with suppress(TypeError):
    Thing(1, b=2)
with suppress(TypeError):
    Thing()
