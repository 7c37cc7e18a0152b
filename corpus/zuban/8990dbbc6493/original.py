from collections import defaultdict
from contextlib import suppress
from typing import NotRequired, TypedDict, assert_never


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


class Sequel(Movie):
    part: int


def probe(value: defaultdict[str, int] | Movie) -> None:
    if value and not type(value) is dict:
        claim1: defaultdict[str, int] = value
        claim2: Movie = value
        assert_never(value)
    else:
        claim3: defaultdict[str, int] = value
        claim4: Movie = value
        assert_never(value)


with suppress(AssertionError):
    probe(defaultdict(int))
with suppress(AssertionError):
    probe(defaultdict(int, title=1))
with suppress(AssertionError):
    probe({"title": "a"})
with suppress(AssertionError):
    probe({"title": "a", "year": 1})
with suppress(AssertionError):
    probe(Sequel(title="a", part=2))
