from collections.abc import Mapping
from contextlib import suppress
from types import MappingProxyType
from typing import NotRequired, TypedDict, assert_never


class Draft(TypedDict, total=False):
    title: str
    pages: int


class Tool:
    weight: int = 1


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


def probe[T: (Mapping[str, object] | Draft, Tool)](value: T) -> None:
    if value.get("title") is None:
        claim1: Mapping[str, object] = value
        claim2: Draft = value
        assert_never(value)
    elif len(value) == 0:
        claim3: Mapping[str, object] = value
        claim4: Draft = value
        assert_never(value)
    else:
        claim5: Mapping[str, object] = value
        claim6: Draft = value
        assert_never(value)


with suppress(AssertionError):
    probe({})
with suppress(AssertionError):
    probe(MappingProxyType({"title": 1}))
with suppress(AssertionError):
    probe(Movie(title="a"))
with suppress(AssertionError):
    probe({"title": "a"})
with suppress(AssertionError):
    probe({"pages": 1})
