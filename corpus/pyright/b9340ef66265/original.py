from enum import Enum
from typing import TypeGuard


class Color(Enum):
    RED = 1
    BLUE = 2


def is_wanted(candidate: object, hint: object) -> TypeGuard[int]:
    return isinstance(candidate, int)


def probe(value: int | Color, spare: int | Color) -> None:
    if is_wanted(hint=value, candidate=spare):
        first: int = value
        second: int = spare
    else:
        third: Color = value
        fourth: Color = spare


probe(1, Color.RED)
probe(Color.RED, 1)
