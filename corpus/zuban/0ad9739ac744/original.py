from contextlib import suppress
from enum import Enum
from typing import assert_never


class Color(Enum):
    RED = 1
    BLUE = 2


class Single(Enum):
    ONLY = 1


def probe[T: Enum | Color](value: T) -> None:
    if value.value == 1:
        claim1: Enum = value
        claim2: Color = value
        assert_never(value)
    elif value in (Color.BLUE, Color.RED):
        claim3: Enum = value
        claim4: Color = value
        assert_never(value)
    else:
        claim5: Enum = value
        claim6: Color = value
        assert_never(value)


with suppress(AssertionError):
    probe(Color.RED)
with suppress(AssertionError):
    probe(Single.ONLY)
with suppress(AssertionError):
    probe(Color.BLUE)
