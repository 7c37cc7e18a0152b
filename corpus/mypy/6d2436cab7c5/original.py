from contextlib import suppress
from dataclasses import dataclass
from typing import assert_never


@dataclass
class Point:
    x: int
    y: int | str


@dataclass
class Point3(Point):
    z: bytes = b"z"


def probe(value: Point3) -> None:
    match value:
        case Point3(_, _, int(part1)):
            claim2: str = part1
            assert_never(value)
        case Point(y="a"):
            assert_never(value)
        case _:
            assert_never(value)


with suppress(AssertionError):
    probe(Point3(1, "a"))
