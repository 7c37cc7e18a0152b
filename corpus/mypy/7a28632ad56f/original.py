from collections.abc import Generator
from contextlib import contextmanager
from typing import NotRequired, TypedDict


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


class Book(TypedDict):
    title: bytes
    pages: int


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def labels(record: Movie | Book, kinds: tuple[str, ...]) -> list[str]:
    first, *others = [*record, *kinds]
    return [kind for kind in (first, *others) if kind in ("title", "year")]


labels({"title": "a", "year": 1}, ("title",))


def split_setting(line: str) -> dict[str, str]:
    key, value = line.split("=", 1)
    return {key: value}


split_setting("a=b")


@contextmanager
def connected() -> Generator[tuple[str, Dog], None, None]:
    yield "a", Dog()


def exchange() -> tuple[Dog, str]:
    with connected() as [reader, writer]:
        swapped = writer, reader
    return swapped


exchange()
