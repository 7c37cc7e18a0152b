from collections.abc import Iterable, Iterator
from typing import NotRequired, TypedDict


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


def many[T](*items: T) -> list[T]:
    return list(items)


def produce() -> Iterator[Iterable[Movie]]:
    yield many({"title": "t"})


print(*produce())
