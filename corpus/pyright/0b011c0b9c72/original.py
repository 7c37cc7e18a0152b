from collections.abc import Mapping
from contextlib import suppress
from typing import NotRequired, TypedDict, assert_never


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


class Sequel(Movie):
    part: int


def probe[T: Movie | int](value: T) -> None:
    match value:
        case {}:
            claim1: Movie = value
            claim2: int = value
            assert_never(value)
        case {**part3}:
            claim4: Mapping[str, int] = part3
            claim5: Movie = value
            claim6: int = value
            assert_never(value)
        case _:
            claim7: Movie = value
            claim8: int = value
            assert_never(value)


with suppress(AssertionError):
    probe({"title": "a"})
with suppress(AssertionError):
    probe({"title": "a", "year": 1})
with suppress(AssertionError):
    probe(Sequel(title="a", part=2))
with suppress(AssertionError):
    probe(1)
