from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from typing import Final


class Color(Enum):
    RED = 1
    BLUE = 2


def make() -> Color:
    return Color.RED


@dataclass(slots=True)
class Base:
    limit: Final[Color] = field(default_factory=make)


class Child(Base):
    limit = None


def change(holder: Base) -> None:
    holder.limit = Color.BLUE


with suppress(TypeError, AttributeError, KeyError):
    change(Child())
