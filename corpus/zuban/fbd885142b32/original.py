from contextlib import suppress
from dataclasses import dataclass


@dataclass
class Base:
    a: int

    def __init__(self, a: int, b: int) -> None:
        pass


class Thing(Base):
    pass


with suppress(TypeError):
    Thing()
with suppress(TypeError):
    Thing(a=1)
with suppress(TypeError):
    Thing(1)
