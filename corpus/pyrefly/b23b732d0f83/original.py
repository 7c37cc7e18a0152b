from contextlib import suppress
from enum import Enum
from typing import assert_never


class Switch(Enum):
    OFF = 0
    ON = 1

    def __bool__(self) -> bool:
        return self.name == "ON"


class Twin(Enum):
    FIRST = 1
    ALIAS = 1
    LAST = 2


def probe[T: Switch | Twin](value: T) -> None:
    if value == Twin.FIRST or not value:
        claim1: Switch = value
        claim2: Twin = value
        assert_never(value)
    else:
        claim3: Switch = value
        claim4: Twin = value
        assert_never(value)


with suppress(AssertionError):
    probe(Switch.OFF)
with suppress(AssertionError):
    probe(Switch.ON)
with suppress(AssertionError):
    probe(Twin.FIRST)
with suppress(AssertionError):
    probe(Twin.LAST)
