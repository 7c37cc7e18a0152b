from contextlib import suppress
from typing import Literal, TypedDict, assert_never


class Polygon(TypedDict):
    kind: Literal["square", "star"]
    size: str


class Blob(TypedDict):
    kind: str
    size: None


def probe(value: Polygon | Blob) -> None:
    if value["size"] is not None:
        claim1: Polygon = value
        claim2: Blob = value
        assert_never(value)
    elif value["size"]:
        claim3: Polygon = value
        claim4: Blob = value
        assert_never(value)
    else:
        claim5: Polygon = value
        claim6: Blob = value
        assert_never(value)


with suppress(AssertionError):
    probe({"kind": "square", "size": "a"})
with suppress(AssertionError):
    probe({"kind": "star", "size": ""})
with suppress(AssertionError):
    probe({"kind": "circle", "size": None})
with suppress(AssertionError):
    probe({"kind": "", "size": None})
