from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from typing import Final, NewType

UserId = NewType("UserId", int)


class Color(Enum):
    RED = 1
    BLUE = 2


def make() -> UserId:
    return UserId(1)


@dataclass
class Base:
    limit: Final[UserId] = field(default_factory=make)


class Child(Base):
    def __init__(self) -> None:
        self.limit = Color.RED


def change(holder: Base) -> None:
    holder.limit = UserId(2)


with suppress(TypeError, AttributeError, KeyError):
    change(Base())
