from contextlib import suppress
from typing import Literal, TypedDict, assert_never


class Polygon(TypedDict):
    kind: Literal["square", "star"]
    size: str


class Circle(TypedDict):
    kind: Literal["circle"]
    size: int


def probe(value: Polygon | Circle) -> None:
    while value["kind"] not in ("circle", "star"):
        claim1: Polygon = value
        claim2: Circle = value
        assert_never(value)
    else:
        claim3: Polygon = value
        claim4: Circle = value
        assert_never(value)


with suppress(AssertionError):
    probe({"kind": "square", "size": "a"})
with suppress(AssertionError):
    probe({"kind": "star", "size": ""})
with suppress(AssertionError):
    probe({"kind": "circle", "size": 1})
with suppress(AssertionError):
    probe({"kind": "circle", "size": 0})
