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


def probe[T: Point3 | None](value: T) -> None:
    match value:
        case object(content=_):
            claim1: Point3 = value
            claim2: None = value
            assert_never(value)
        case _:
            claim3: Point3 = value
            claim4: None = value
            assert_never(value)


with suppress(AssertionError):
    probe(Point3(1, "a"))
with suppress(AssertionError):
    probe(None)
