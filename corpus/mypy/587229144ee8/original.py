from contextlib import suppress
from dataclasses import dataclass
from typing import NotRequired, TypedDict, assert_never


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


@dataclass(frozen=True)
class Cell[T]:
    content: T


class Sequel(Movie):
    part: int


def probe(value: Movie) -> None:
    match Cell(value):
        case Cell({"pages": "a", "title": 1}):
            assert_never(value)
        case Cell(_):
            assert_never(value)


with suppress(AssertionError):
    probe({"title": "a"})
with suppress(AssertionError):
    probe({"title": "a", "year": 1})
with suppress(AssertionError):
    probe(Sequel(title="a", part=2))
