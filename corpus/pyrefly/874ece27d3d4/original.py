from collections.abc import Callable
from enum import Enum
from typing import Literal


class Color(Enum):
    RED = 1
    BLUE = 2


current: Literal[Color.RED] | None = None


def load() -> Literal[Color.RED]:
    global current
    current = current or Color.RED
    return current


later: Callable[[], Literal[Color.RED]] = lambda: load()
later()
