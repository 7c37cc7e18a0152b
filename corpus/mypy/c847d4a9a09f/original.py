from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import TypedDict, assert_never


class Book(TypedDict):
    title: bytes
    pages: int


def probe(value: defaultdict[str, int] | Book) -> None:
    match value:
        case {"title": 1, **part1}:
            claim2: Mapping[str, int] = part1
            claim3: defaultdict[str, int] = value
            claim4: Book = value
            assert_never(value)
        case dict():
            claim5: defaultdict[str, int] = value
            claim6: Book = value
            assert_never(value)
        case _:
            claim7: defaultdict[str, int] = value
            claim8: Book = value
            assert_never(value)


with suppress(AssertionError):
    probe(defaultdict(int))
with suppress(AssertionError):
    probe(defaultdict(int, title=1))
with suppress(AssertionError):
    probe({"title": b"a", "pages": 1})
