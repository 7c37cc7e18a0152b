from contextlib import suppress
from typing import TypedDict, assert_never


class Draft(TypedDict, total=False):
    title: str
    pages: int


def probe(**value: Draft | dict[str, int]) -> None:
    if value.get("part") is None:
        claim1: Draft = value
        claim2: dict[str, int] = value
        assert_never(value)
    else:
        claim3: Draft = value
        claim4: dict[str, int] = value
        assert_never(value)


with suppress(AssertionError):
    probe({})
with suppress(AssertionError):
    probe({"title": "a"})
with suppress(AssertionError):
    probe({"pages": 1})
with suppress(AssertionError):
    probe({"title": 1})
with suppress(AssertionError):
    probe({"year": 1, "pages": 2})
