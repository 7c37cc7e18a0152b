from contextlib import suppress
from typing import NotRequired, TypedDict, assert_never


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


class Sequel(Movie):
    part: int


def probe(*given: Movie | dict[str, int]) -> None:
    for value in given:
        match value:
            case {}:
                claim1: Movie = value
                claim2: dict[str, int] = value
                assert_never(value)
            case _:
                claim3: Movie = value
                claim4: dict[str, int] = value
                assert_never(value)


with suppress(AssertionError):
    probe({"title": "a"})
with suppress(AssertionError):
    probe({"title": "a", "year": 1})
with suppress(AssertionError):
    probe(Sequel(title="a", part=2))
with suppress(AssertionError):
    probe({})
with suppress(AssertionError):
    probe({"title": 1})
with suppress(AssertionError):
    probe({"year": 1, "pages": 2})
