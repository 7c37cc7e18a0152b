from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from typing import assert_never


@dataclass(frozen=True)
class Cell[T]:
    content: T


def probe(value: Hashable | bool) -> None:
    match Cell(value):
        case Cell(None):
            claim1: Hashable = value
            claim2: bool = value
            assert_never(value)
        case Cell(1):
            claim3: Hashable = value
            claim4: bool = value
            assert_never(value)
        case Cell(_):
            claim5: Hashable = value
            claim6: bool = value
            assert_never(value)


with suppress(AssertionError):
    probe(None)
with suppress(AssertionError):
    probe(1)
with suppress(AssertionError):
    probe("a")
with suppress(AssertionError):
    probe(True)
with suppress(AssertionError):
    probe(False)
