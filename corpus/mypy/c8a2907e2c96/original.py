from contextlib import suppress
from enum import Enum
from typing import NewType


class Color(Enum):
    RED = 1
    BLUE = 2


Batch = NewType("Batch", list[tuple[int, bool]])


def first(batch: Batch) -> Color:
    return [*batch][0]


with suppress(TypeError, AttributeError, KeyError):
    first(Batch([(0, "yes")]))
