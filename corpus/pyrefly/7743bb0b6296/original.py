from collections.abc import Iterator
from typing import NotRequired, TypedDict


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


def same[T](item: T) -> T:
    return item


def produce() -> Iterator[Movie]:
    yield same({"title": "t"})


print(*produce())
