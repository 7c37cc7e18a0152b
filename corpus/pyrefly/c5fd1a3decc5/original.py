from enum import Enum, IntEnum
from typing import Literal


class Color(Enum):
    RED = 1
    BLUE = 2


class Level(IntEnum):
    LOW = 0
    HIGH = 1


def use[T: (Color, Literal[Level.LOW])](item: T) -> str:
    return "red" if item is Color.RED else item.name


given: Color = Color.RED
use(given)
