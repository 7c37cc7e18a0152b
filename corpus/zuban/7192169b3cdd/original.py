from collections import defaultdict
from collections.abc import MutableMapping
from contextlib import suppress
from typing import TypedDict, assert_never


class Book(TypedDict):
    title: bytes
    pages: int


def probe(value: defaultdict[str, int] | Book) -> None:
    if isinstance(value, MutableMapping):
        claim1: defaultdict[str, int] = value
        claim2: Book = value
        assert_never(value)
    else:
        claim3: defaultdict[str, int] = value
        claim4: Book = value
        assert_never(value)


with suppress(AssertionError):
    probe(defaultdict(int))
with suppress(AssertionError):
    probe(defaultdict(int, title=1))
with suppress(AssertionError):
    probe({"title": b"a", "pages": 1})
