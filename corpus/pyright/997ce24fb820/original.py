from contextlib import suppress
from enum import IntEnum, StrEnum
from typing import Literal, assert_never


class Mode(StrEnum):
    OFF = ""
    ON = "on"


class Level(IntEnum):
    LOW = 0
    HIGH = 1


def probe[T: int | Literal[0, 1]](value: T) -> None:
    match (value, 0):
        case (Mode.ON | 0, _):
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
