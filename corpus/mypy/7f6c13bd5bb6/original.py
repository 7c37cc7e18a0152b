from collections import defaultdict
from contextlib import suppress
from typing import assert_never


def probe(value: defaultdict[str, int] | dict[str, int]) -> None:
    match value:
        case dict({"part": "a"}):
            claim1: defaultdict[str, int] = value
            claim2: dict[str, int] = value
            assert_never(value)
        case _:
            claim3: defaultdict[str, int] = value
            claim4: dict[str, int] = value
            assert_never(value)


with suppress(AssertionError):
    probe(defaultdict(int))
with suppress(AssertionError):
    probe(defaultdict(int, title=1))
with suppress(AssertionError):
    probe({})
with suppress(AssertionError):
    probe({"title": 1})
with suppress(AssertionError):
    probe({"year": 1, "pages": 2})
