from contextlib import suppress
from dataclasses import dataclass
from typing import assert_never


@dataclass(frozen=True)
class Cell[T]:
    content: T


@dataclass
class Point:
    x: int
    y: int | str


@dataclass
class Point3(Point):
    z: bytes = b"z"


type Subject = Cell[tuple[int, ...]] | Cell[str]


def probe(value: Subject) -> None:
    match Cell(value):
        case Cell(Point3(_, _, int() | str())):
            claim1: Cell[tuple[int, ...]] = value
            claim2: Cell[str] = value
            assert_never(value)
        case Cell(Point(bool(), y=int(part3))):
            claim4: str = part3
            claim5: Cell[tuple[int, ...]] = value
            claim6: Cell[str] = value
            assert_never(value)
        case Cell(_):
            claim7: Cell[tuple[int, ...]] = value
            claim8: Cell[str] = value
            assert_never(value)


with suppress(AssertionError):
    probe(Cell(()))
with suppress(AssertionError):
    probe(Cell((1,)))
with suppress(AssertionError):
    probe(Cell("a"))
