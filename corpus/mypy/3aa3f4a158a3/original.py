from enum import Enum
from typing import Literal, NewType, overload


class Color(Enum):
    RED = 1
    BLUE = 2


UserId = NewType("UserId", int)


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


@overload
def load(mode: Literal[Color.RED]) -> list[UserId]: ...
@overload
def load(mode: Literal[Color.BLUE]) -> tuple[type[Hammer], ...]: ...
def load(mode: Color) -> list[UserId] | tuple[type[Hammer], ...]:
    if mode == Color.RED:
        return [UserId(1)]
    return (Hammer,)


def use(mode: Color) -> list[UserId] | tuple[type[Hammer], ...]:
    return load(mode=mode)


use(Color.BLUE)
