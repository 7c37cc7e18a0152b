from contextlib import AbstractContextManager, nullcontext
from typing import NotRequired, TypedDict


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


def consume(item: AbstractContextManager[Movie] | range) -> None:
    print(item)


consume(nullcontext({"title": "t"}))
