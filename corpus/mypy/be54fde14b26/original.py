from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, assert_never


class Pair(NamedTuple):
    left: int
    right: str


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


type Subject = Pair | Cell[tuple[int, ...]]


def probe(value: Subject) -> None:
    match value:
        case Cell(content=int() | str()):
            claim1: Pair = value
            claim2: Cell[tuple[int, ...]] = value
            assert_never(value)
        case Point3([_, *_], "a"):
            claim3: Pair = value
            claim4: Cell[tuple[int, ...]] = value
            assert_never(value)
        case _:
            claim5: Pair = value
            claim6: Cell[tuple[int, ...]] = value
            assert_never(value)


with suppress(AssertionError):
    probe(Pair(1, "a"))
with suppress(AssertionError):
    probe(Pair(2, "b"))
with suppress(AssertionError):
    probe(Cell(()))
with suppress(AssertionError):
    probe(Cell((1,)))
