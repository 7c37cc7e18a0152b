from collections.abc import Mapping
from contextlib import suppress
from types import MappingProxyType
from typing import NotRequired, TypedDict, assert_never


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


def probe(value: Mapping[str, object]) -> None:
    match value:
        case dict({"title": part1}):
            claim2: bytes = part1
            assert_never(value)
        case _:
            assert_never(value)


with suppress(AssertionError):
    probe({})
with suppress(AssertionError):
    probe(MappingProxyType({"title": 1}))
with suppress(AssertionError):
    probe(Movie(title="a"))
