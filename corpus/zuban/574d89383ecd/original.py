from typing import Required
from typing import ClassVar
from contextlib import suppress
from typing import TypedDict, assert_never


class Draft(TypedDict, total=False):
    title: str
    pages: int


class Book(TypedDict):
    title: bytes
    pages: int


def pages(value: Draft | Book) -> None:
    match value:
        case Book():
            claim1: Draft = value
            claim2: ClassVar[Book] = value
            assert_never(value)
        case {"part": _}:
            claim3: Draft = value
            claim4: Book = value
            assert_never(value)
        case _:
            claim5: Draft = value
            claim6: Required[Book] = value
            title(value)


with suppress(AssertionError):
    probe({})
with suppress(AssertionError):
    probe({"title": "a"})
with suppress(AssertionError):
    pages
with suppress(AssertionError):
    probe({"title": b"a", "pages": 1})
