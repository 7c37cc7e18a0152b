from contextlib import suppress
from typing import Literal, TypedDict, assert_never


class Circle(TypedDict):
    kind: Literal["circle"]
    size: int


def probe[T: Circle](value: T) -> None:
    if value["kind"] != "star" or not isinstance(value["size"], int):
        assert_never(value)
    else:
        assert_never(value)


with suppress(AssertionError):
    probe({"kind": "circle", "size": 1})
with suppress(AssertionError):
    probe({"kind": "circle", "size": 0})
