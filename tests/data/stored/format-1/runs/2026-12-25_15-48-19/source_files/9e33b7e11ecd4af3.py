from contextlib import suppress
from typing import Final


class Base:
    def __init__(self) -> None:
        self.limit: Final[int] = 1


class Middle(Base):
    pass


class Child(Middle):
    limit = 20


def read(holder: Base) -> int:
    return holder.limit


with suppress(TypeError, AttributeError, KeyError):
    read(Child())
