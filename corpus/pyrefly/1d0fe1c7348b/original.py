from contextlib import suppress
from enum import StrEnum
from typing import Literal, assert_never


class Mode(StrEnum):
    OFF = ""
    ON = "on"


type Subject = Literal[0, 1] | Mode


def probe(value: Subject) -> None:
    match value:
        case [*_]:
            claim1: Literal[0, 1] = value
            claim2: Mode = value
            assert_never(value)
        case 0:
            claim3: Literal[0, 1] = value
            claim4: Mode = value
            assert_never(value)
        case _:
            claim5: Literal[0, 1] = value
            claim6: Mode = value
            assert_never(value)


with suppress(AssertionError):
    probe(0)
with suppress(AssertionError):
    probe(1)
with suppress(AssertionError):
    probe(Mode.OFF)
with suppress(AssertionError):
    probe(Mode.ON)
