from enum import Enum, IntEnum


class Color(Enum):
    RED = 1
    BLUE = 2


class Level(IntEnum):
    LOW = 0
    HIGH = 1


def use[T: (Color, Level)](item: T) -> str:
    return ", ".join(each.name for each in type(item))


given: Color = Color.RED
use(given)
