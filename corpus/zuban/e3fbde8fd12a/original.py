from collections.abc import Mapping
from contextlib import suppress
from typing import TypedDict, assert_never


class Draft(TypedDict, total=False):
    title: str
    pages: int


def probe(*given: dict[str, int] | Draft) -> None:
    for value in given:
        match value:
            case Mapping():
                claim1: dict[str, int] = value
                claim2: Draft = value
                assert_never(value)
            case _:
                claim3: dict[str, int] = value
                claim4: Draft = value
                assert_never(value)


with suppress(AssertionError):
    probe({})
with suppress(AssertionError):
    probe({"title": 1})
with suppress(AssertionError):
    probe({"year": 1, "pages": 2})
with suppress(AssertionError):
    probe({"title": "a"})
with suppress(AssertionError):
    probe({"pages": 1})
