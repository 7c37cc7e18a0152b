from enum import Enum
from typing import Literal, assert_never


class Side(Enum):
    LEFT = 1
    PORT = 1


class Turn(Enum):
    LEFT = 1
    PORT = LEFT


def steer(side: Literal[Side.PORT]) -> None:
    if side == Side.LEFT:
        assert_never(side)  # allowed: pyright


def take(turn: Literal[Turn.PORT]) -> None:
    if turn == Turn.LEFT:
        assert_never(turn)  # near miss
