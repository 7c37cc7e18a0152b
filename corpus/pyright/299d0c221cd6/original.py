from contextlib import suppress
from typing import NotRequired, TypedDict, assert_never


class Book(TypedDict):
    title: bytes
    pages: int


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


class Sequel(Movie):
    part: int


def probe[T: Book | Movie](value: T) -> None:
    match value:
        case {"year": bool()}:
            claim1: Book = value
            claim2: Movie = value
            assert_never(value)
        case {"year": _}:
            claim3: Book = value
            claim4: Movie = value
            assert_never(value)
        case _:
            claim5: Book = value
            claim6: Movie = value
            assert_never(value)


with suppress(AssertionError):
    probe({"title": b"a", "pages": 1})
with suppress(AssertionError):
    probe({"title": "a"})
with suppress(AssertionError):
    probe({"title": "a", "year": 1})
with suppress(AssertionError):
    probe(Sequel(title="a", part=2))
