from contextlib import suppress
from enum import Enum
from typing import Literal, assert_never


class Twin(Enum):
    FIRST = 1
    ALIAS = 1
    LAST = 2


class Color(Enum):
    RED = 1
    BLUE = 2


def probe(given: Twin | Literal[Color.RED]) -> None:
    inspect((given, 0))


def inspect(held: tuple[Twin | Literal[Color.RED], int]) -> None:
    match held[0]:
        case Twin(name="RED"):
            claim1: Twin = held[0]
            claim2: Literal[Color.RED] = held[0]
            assert_never(held[0])
        case Color(name="FIRST"):
            claim3: Twin = held[0]
            claim4: Literal[Color.RED] = held[0]
            assert_never(held[0])
        case _:
            claim5: Twin = held[0]
            claim6: Literal[Color.RED] = held[0]
            assert_never(held[0])


with suppress(AssertionError):
    probe(Twin.FIRST)
with suppress(AssertionError):
    probe(Twin.LAST)
with suppress(AssertionError):
    probe(Color.RED)
