from contextlib import suppress
from enum import Enum
from typing import assert_never


class Tool:
    weight: int = 1


class Twin(Enum):
    FIRST = 1
    ALIAS = 1
    LAST = 2


class Color(Enum):
    RED = 1
    BLUE = 2


class Single(Enum):
    ONLY = 1


def probe[T: (Enum, Tool)](value: T) -> None:
    if value.value == 2:
        assert_never(value)
    elif value in (Twin.LAST, Twin.FIRST):
        assert_never(value)
    else:
        assert_never(value)


with suppress(AssertionError):
    probe(Color.RED)
with suppress(AssertionError):
    probe(Single.ONLY)
