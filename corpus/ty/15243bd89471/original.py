from contextlib import suppress
from typing import Final


class Base:
    def __init__(self) -> None:
        self.limit: Final[dict[str, bytes]] = {"k": b"a"}


class Middle[T](Base):
    pass


class Child(Middle[int]):
    limit: dict[str, bytes] = {"k": b"bc"}


def read(holder: Base) -> dict[str, bytes]:
    return holder.limit


with suppress(TypeError, AttributeError, KeyError):
    read(Child())
