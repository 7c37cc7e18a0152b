import enum
from contextlib import suppress
from enum import Enum
from typing import assert_never


class Color(Enum):
    RED = 1
    BLUE = 2


def probe(value: type[Color] | type[float]) -> None:
    if isinstance(value, enum.EnumMeta):
        claim1: type[Color] = value
        claim2: type[float] = value
        assert_never(value)
    else:
        claim3: type[Color] = value
        claim4: type[float] = value
        assert_never(value)


with suppress(AssertionError):
    probe(Color)
with suppress(AssertionError):
    probe(float)
with suppress(AssertionError):
    probe(int)
