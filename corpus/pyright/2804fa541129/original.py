from contextlib import suppress
from dataclasses import dataclass
from typing import TypedDict, assert_never


class Book(TypedDict):
    title: bytes
    pages: int


@dataclass
class Holder:
    held: Book | dict[str, int]

    def inspect(self) -> None:
        match self.held:
            case dict():
                claim1: Book = self.held
                claim2: dict[str, int] = self.held
                assert_never(self.held)
            case dict({"title": part3}):
                claim4: bytes = part3
                claim5: Book = self.held
                claim6: dict[str, int] = self.held
                assert_never(self.held)
            case _:
                claim7: Book = self.held
                claim8: dict[str, int] = self.held
                assert_never(self.held)


def probe(given: Book | dict[str, int]) -> None:
    Holder(given).inspect()


with suppress(AssertionError):
    probe({"title": b"a", "pages": 1})
with suppress(AssertionError):
    probe({})
with suppress(AssertionError):
    probe({"title": 1})
with suppress(AssertionError):
    probe({"year": 1, "pages": 2})
