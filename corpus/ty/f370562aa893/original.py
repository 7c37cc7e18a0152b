from contextlib import suppress
from typing import Final


class Base:
    def __init__(self) -> None:
        self.limit: Final[int] = 1


class Child(Base):
    def limit(self) -> range:
        return range(1)


def read(holder: Base) -> int:
    return holder.limit


with suppress(TypeError, AttributeError, KeyError):
    read(Child())
