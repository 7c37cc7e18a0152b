from contextlib import suppress
from typing import TypedDict, assert_never


class Book(TypedDict):
    title: bytes
    pages: int


def probe[T: Book](value: T) -> None:
    if type(value) is dict:
        assert_never(value)
    else:
        assert_never(value)


with suppress(AssertionError):
    probe({"title": b"a", "pages": 1})
