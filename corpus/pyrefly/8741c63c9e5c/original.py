from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import NotRequired, TypedDict


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


def or_else[T](item: T | None, default: T) -> T:
    return default if item is None else item


def produce() -> Iterator[AbstractContextManager[Movie]]:
    yield nullcontext(or_else(None, {"title": "t"}))


print(*produce())
