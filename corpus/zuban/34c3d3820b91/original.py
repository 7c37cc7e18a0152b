from contextlib import suppress
from enum import Enum
from typing import Literal, assert_never


class Switch(Enum):
    OFF = 0
    ON = 1

    def __bool__(self) -> bool:
        return self.name == "ON"


class Twin(Enum):
    FIRST = 1
    ALIAS = 1
    LAST = 2


type Subject = Switch | Literal[Twin.ALIAS]


def probe(value: Subject) -> None:
    match value:
        case Twin(name="FIRST"):
            claim1: Switch = value
            claim2: Literal[Twin.ALIAS] = value
            assert_never(value)
        case _:
            claim3: Switch = value
            claim4: Literal[Twin.ALIAS] = value
            assert_never(value)


with suppress(AssertionError):
    probe(Switch.OFF)
with suppress(AssertionError):
    probe(Switch.ON)
with suppress(AssertionError):
    probe(Twin.ALIAS)
