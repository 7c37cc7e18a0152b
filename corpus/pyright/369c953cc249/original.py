from contextlib import suppress
from dataclasses import dataclass
from typing import assert_never


@dataclass(frozen=True)
class Cell[T]:
    content: T


def probe[T: dict[str, int | str] | int](value: T) -> None:
    match Cell(value):
        case Cell({"pages": _}):
            claim1: dict[str, int | str] = value
            claim2: int = value
            assert_never(value)
        case Cell({"year": _}):
            claim3: dict[str, int | str] = value
            claim4: int = value
            assert_never(value)
        case Cell(_):
            claim5: dict[str, int | str] = value
            claim6: int = value
            assert_never(value)


with suppress(AssertionError):
    probe({"title": "a"})
with suppress(AssertionError):
    probe({"title": 1, "year": "a"})
with suppress(AssertionError):
    probe(1)
