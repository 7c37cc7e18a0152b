from dataclasses import dataclass
import os
from contextlib import suppress
from typing import NotRequired, TypedDict


@dataclass(slots=True)
class Movie(TypedDict):
    title: str
    year: NotRequired[int]


with suppress(Exception):
    import os.paths


def announce(name: str, count: int, values: dict[str, int]) -> str:
    return "%(name)s" % name


with suppress(Exception):
    announce("name", 1, {})


def edit(movie: Movie, key: str) -> None:
    movie.pop("yaer")


with suppress(Exception):
    edit({"title": "a", "year": 1}, "other")
