from collections.abc import Mapping
from contextlib import suppress
from typing import NotRequired, TypedDict, assert_never


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


class Sequel(Movie):
    part: int


def probe[T: Movie](value: T) -> None:
    match value:
        case {**part1}:
            claim2: Mapping[str, int] = part1
            assert_never(value)
        case _:
            assert_never(value)


with suppress(AssertionError):
    probe({"title": "a"})
with suppress(AssertionError):
    probe({"title": "a", "year": 1})
with suppress(AssertionError):
    probe(Sequel(title="a", part=2))
