from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from typing import assert_never


class Twin(Enum):
    FIRST = 1
    ALIAS = 1
    LAST = 2


@dataclass(frozen=True)
class Cell[T]:
    content: T


class Color(Enum):
    RED = 1
    BLUE = 2


class Switch(Enum):
    OFF = 0
    ON = 1

    def __bool__(self) -> bool:
        return self.name == "ON"


class Single(Enum):
    ONLY = 1


def probe(given: Twin | None) -> None:
    inspect((given, 0))


def inspect(held: tuple[Twin | None, int]) -> None:
    match Cell(held[0]):
        case Cell(Color(name="FIRST")):
            claim1: Twin = held[0]
            claim2: None = held[0]
            assert_never(held[0])
        case Cell(Switch.OFF | Single.ONLY):
            claim3: Twin = held[0]
            claim4: None = held[0]
            assert_never(held[0])
        case Cell(_):
            claim5: Twin = held[0]
            claim6: None = held[0]
            assert_never(held[0])


with suppress(AssertionError):
    probe(Twin.FIRST)
with suppress(AssertionError):
    probe(Twin.LAST)
with suppress(AssertionError):
    probe(None)
