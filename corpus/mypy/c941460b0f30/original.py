from collections import defaultdict
from contextlib import suppress
from typing import assert_never


def probe[T: dict[str, int] | defaultdict[str, int]](value: T) -> None:
    match (value, 0):
        case ({}, _):
            claim1: dict[str, int] = value
            claim2: defaultdict[str, int] = value
            assert_never(value)
        case ({"part": 1}, _):
            claim3: dict[str, int] = value
            claim4: defaultdict[str, int] = value
            assert_never(value)
        case (_, _):
            claim5: dict[str, int] = value
            claim6: defaultdict[str, int] = value
            assert_never(value)


with suppress(AssertionError):
    probe({})
with suppress(AssertionError):
    probe({"title": 1})
with suppress(AssertionError):
    probe({"year": 1, "pages": 2})
with suppress(AssertionError):
    probe(defaultdict(int))
with suppress(AssertionError):
    probe(defaultdict(int, title=1))
