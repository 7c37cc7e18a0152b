from collections.abc import Mapping
from contextlib import suppress
from typing import TypedDict, assert_never


class Draft(TypedDict, total=False):
    title: str
    pages: int


def probe[T: Draft | str](value: T) -> None:
    match value:
        case Mapping():
            claim1: Draft = value
            claim2: str = value
            assert_never(value)
        case _:
            claim3: Draft = value
            claim4: str = value
            assert_never(value)


with suppress(AssertionError):
    probe({})
with suppress(AssertionError):
    probe({"title": "a"})
with suppress(AssertionError):
    probe({"pages": 1})
with suppress(AssertionError):
    probe("ab")
