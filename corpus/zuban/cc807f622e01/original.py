from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import assert_never


def probe(value: defaultdict[str, int] | dict[str, int | str]) -> None:
    match value:
        case {"part": part1}:
            claim2: str = part1
            claim3: defaultdict[str, int] = value
            claim4: dict[str, int | str] = value
            assert_never(value)
        case {**part5}:
            claim6: Mapping[str, int] = part5
            claim7: defaultdict[str, int] = value
            claim8: dict[str, int | str] = value
            assert_never(value)
        case _:
            claim9: defaultdict[str, int] = value
            claim10: dict[str, int | str] = value
            assert_never(value)


with suppress(AssertionError):
    probe(defaultdict(int))
with suppress(AssertionError):
    probe(defaultdict(int, title=1))
with suppress(AssertionError):
    probe({"title": "a"})
with suppress(AssertionError):
    probe({"title": 1, "year": "a"})
