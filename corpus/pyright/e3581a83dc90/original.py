from enum import Enum
from typing import Literal
from typing_extensions import TypeIs


class Color(Enum):
    RED = 1
    BLUE = 2


def is_wanted(candidate: object, hint: object) -> TypeIs[int]:
    return isinstance(candidate, int)


def probe(value: int | dict[str, Literal[Color.RED]], spare: int | dict[str, Literal[Color.RED]]) -> None:
    if is_wanted(hint=value, candidate=spare):
        first: int = value
        second: int = spare
    else:
        third: dict[str, Literal[Color.RED]] = value
        fourth: dict[str, Literal[Color.RED]] = spare


probe(1, {"k": Color.RED})
probe({"k": Color.RED}, 1)
