from contextlib import suppress
from typing import Final, NewType

UserId = NewType("UserId", int)


class Base:
    def __init__(self) -> None:
        self.limit: Final[tuple[UserId, ...]] = (UserId(1),)


class Child(Base):
    limit: bytes = b"a"


def read(holder: Base) -> tuple[UserId, ...]:
    return holder.limit


with suppress(TypeError, AttributeError, KeyError):
    read(Child())
