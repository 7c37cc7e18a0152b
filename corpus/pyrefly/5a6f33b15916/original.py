from contextlib import suppress
from dataclasses import dataclass
from typing import TypedDict, assert_never


class Draft(TypedDict, total=False):
    title: str
    pages: int


@dataclass
class Holder:
    held: Draft

    def inspect(self) -> None:
        if self.held.get("title") is not None:
            assert_never(self.held)
        else:
            assert_never(self.held)


def probe(given: Draft) -> None:
    Holder(given).inspect()


with suppress(AssertionError):
    probe({})
with suppress(AssertionError):
    probe({"title": "a"})
with suppress(AssertionError):
    probe({"pages": 1})
