from contextlib import suppress
from typing import Literal, TypedDict, assert_never


class Blob(TypedDict):
    kind: str
    size: None


class Circle(TypedDict):
    kind: Literal["circle"]
    size: int


def probe(value: Blob | Circle) -> None:
    if not isinstance(value["size"], int):
        claim1: Blob = value
        claim2: Circle = value
        assert_never(value)
    else:
        claim3: Blob = value
        claim4: Circle = value
        assert_never(value)


with suppress(AssertionError):
    probe({"kind": "circle", "size": None})
with suppress(AssertionError):
    probe({"kind": "", "size": None})
with suppress(AssertionError):
    probe({"kind": "circle", "size": 1})
with suppress(AssertionError):
    probe({"kind": "circle", "size": 0})
