from typing import NotRequired, Optional, TypedDict


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


def maybe[T](item: T) -> T | None:
    return item


def produce() -> list[Optional[Movie]] | None:
    return [maybe({"title": "t"})]


produce()
