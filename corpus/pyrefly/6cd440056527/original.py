from enum import Enum, StrEnum


class Color(Enum):
    RED = 1
    BLUE = 2


class Mode(StrEnum):
    OFF = ""
    ON = "on"


def use[T: (Color, Mode)](item: T) -> str:
    return type(item)[item.name].name


given: Color = Color.RED
use(given)
