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


def probe(value: Cell[tuple[int, ...]]) -> None:
    match value:
        case Cell(int(part1)):
            claim2: str = part1
            assert_never(value)
        case Point3(_, _, _):
            assert_never(value)
        case _:
            assert_never(value)


with suppress(AssertionError):
    probe(Cell(()))
with suppress(AssertionError):
    probe(Cell((1,)))
