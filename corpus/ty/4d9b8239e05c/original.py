from contextlib import suppress
from typing import Literal, TypedDict, assert_never


class Polygon(TypedDict):
    kind: Literal["square", "star"]
    size: str


class Blob(TypedDict):
    kind: str
    size: None


class Tool:
    weight: int = 1


def probe[T: (Polygon | Blob, Tool)](value: T) -> None:
    if (value.get("kind") != "square") is False:
        claim1: Polygon = value
        claim2: Blob = value
        assert_never(value)
    else:
        claim3: Polygon = value
        claim4: Blob = value
        assert_never(value)


with suppress(AssertionError):
    probe({"kind": "square", "size": "a"})
with suppress(AssertionError):
    probe({"kind": "star", "size": ""})
with suppress(AssertionError):
    probe({"kind": "circle", "size": None})
with suppress(AssertionError):
    probe({"kind": "", "size": None})
