from contextlib import suppress
from dataclasses import dataclass
from typing import assert_never


@dataclass(frozen=True)
class Cell[T]:
    content: T


def probe[T: list[int | str] | str](value: T) -> None:
    match Cell(value):
        case Cell(list([int() | str()])):
            claim1: list[int | str] = value
            claim2: str = value
            assert_never(value)
        case Cell([*_]):
            claim3: list[int | str] = value
            claim4: str = value
            assert_never(value)
        case Cell(_):
            claim5: list[int | str] = value
            claim6: str = value
            assert_never(value)


with suppress(AssertionError):
    probe(["a"])
with suppress(AssertionError):
    probe([1, "a"])
with suppress(AssertionError):
    probe([1])
with suppress(AssertionError):
    probe("ab")
