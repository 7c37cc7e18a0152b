from contextlib import suppress
from enum import Enum
from typing import assert_never


class Tool:
    weight: int = 1


class Color(Enum):
    RED = 1
    BLUE = 2


class Single(Enum):
    ONLY = 1


def probe[T: (Enum, Tool)](value: T) -> None:
    if value.name != "RED" and not value.value != 2:
        assert_never(value)
    else:
        assert_never(value)


with suppress(AssertionError):
    probe(Color.RED)
with suppress(AssertionError):
    probe(Single.ONLY)
