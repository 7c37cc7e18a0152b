from contextlib import suppress
from typing import Literal, TypedDict, assert_never


class Polygon(TypedDict):
    kind: Literal["square", "star"]
    size: str


class Circle(TypedDict):
    kind: Literal["circle"]
    size: int


def probe(*value: Polygon | Circle) -> None:
    match value:
        case {"size": part1}:
            claim2: str = part1
            claim3: Polygon = value
            claim4: Circle = value
            assert_never(value)
        case {"size": str()}:
            claim5: Polygon = value
            claim6: Circle = value
            assert_never(value)
        case _:
            claim7: Polygon = value
            claim8: Circle = value
            assert_never(value)


with suppress(AssertionError):
    probe({"kind": "square", "size": "a"})
with suppress(AssertionError):
    probe({"kind": "star", "size": ""})
with suppress(AssertionError):
    probe({"kind": "circle", "size": 1})
with suppress(AssertionError):
    probe({"kind": "circle", "size": 0})
