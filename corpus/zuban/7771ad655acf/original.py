from contextlib import suppress
from enum import IntEnum
from typing import Literal, assert_never


class Level(IntEnum):
    LOW = 0
    HIGH = 1


def probe(value: int | Literal[0, 1]) -> None:
    match (value, 0):
        case ([*_], _):
            claim1: int = value
            claim2: Literal[0, 1] = value
            assert_never(value)
        case (_, _):
            claim3: int = value
            claim4: Literal[0, 1] = value
            assert_never(value)


with suppress(AssertionError):
    probe(0)
with suppress(AssertionError):
    probe(Level.HIGH)
with suppress(AssertionError):
    probe(1)
