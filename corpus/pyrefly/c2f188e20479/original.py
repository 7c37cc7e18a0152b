from contextlib import suppress
from enum import IntEnum
from typing import Literal, assert_never


class Level(IntEnum):
    LOW = 0
    HIGH = 1


def probe[T: Level | Literal[0, 1]](value: T) -> None:
    if value == 1:
        claim1: Level = value
        claim2: Literal[0, 1] = value
        assert_never(value)
    elif isinstance(value, Level):
        claim3: Level = value
        claim4: Literal[0, 1] = value
        assert_never(value)
    else:
        claim5: Level = value
        claim6: Literal[0, 1] = value
        assert_never(value)


with suppress(AssertionError):
    probe(Level.LOW)
with suppress(AssertionError):
    probe(Level.HIGH)
with suppress(AssertionError):
    probe(0)
with suppress(AssertionError):
    probe(1)
