from enum import Enum, IntEnum
from typing import Literal


class Level(IntEnum):
    LOW = 0
    HIGH = 1


class Color(Enum):
    RED = 1
    BLUE = 2


def use[T: Literal[Level.LOW] | Color](item: T) -> str:
    return str(item.value)


given: Color = Color.RED
use(given)
