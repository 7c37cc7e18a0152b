from collections.abc import Iterable, Sequence
from typing import NotRequired, TypedDict


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


def many[T](*items: T) -> list[T]:
    return list(items)


def produce() -> Sequence[Iterable[Movie]]:
    return [many({"title": "t"})]


produce()
