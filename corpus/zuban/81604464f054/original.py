from contextlib import suppress
from enum import Enum
from typing import assert_never


class Color(Enum):
    RED = 1
    BLUE = 2


class Twin(Enum):
    FIRST = 1
    ALIAS = 1
    LAST = 2


class Single(Enum):
    ONLY = 1


def probe(value: Enum) -> None:
    match value:
        case Color.RED | Twin.LAST:
            assert_never(value)
        case _:
            assert_never(value)


with suppress(AssertionError):
    probe(Color.RED)
with suppress(AssertionError):
    probe(Single.ONLY)
