from contextlib import suppress
from typing import TypedDict, assert_never


class Draft(TypedDict, total=False):
    title: str
    pages: int


def probe[T: Draft | dict[str, int | str]](value: T) -> None:
    match value:
        case {}:
            claim1: Draft = value
            claim2: dict[str, int | str] = value
            assert_never(value)
        case _:
            claim3: Draft = value
            claim4: dict[str, int | str] = value
            assert_never(value)


with suppress(AssertionError):
    probe({})
with suppress(AssertionError):
    probe({"title": "a"})
with suppress(AssertionError):
    probe({"pages": 1})
with suppress(AssertionError):
    probe({"title": 1, "year": "a"})
