from collections import defaultdict
from contextlib import suppress
from typing import TypedDict, assert_never


class Draft(TypedDict, total=False):
    title: str
    pages: int


class Tool:
    weight: int = 1


def probe[T: (defaultdict[str, int] | Draft, Tool)](value: T) -> None:
    if value.get("part") is None and not value:
        claim1: defaultdict[str, int] = value
        claim2: Draft = value
        assert_never(value)
    else:
        claim3: defaultdict[str, int] = value
        claim4: Draft = value
        assert_never(value)


with suppress(AssertionError):
    probe(defaultdict(int))
with suppress(AssertionError):
    probe(defaultdict(int, title=1))
with suppress(AssertionError):
    probe({})
with suppress(AssertionError):
    probe({"title": "a"})
with suppress(AssertionError):
    probe({"pages": 1})
