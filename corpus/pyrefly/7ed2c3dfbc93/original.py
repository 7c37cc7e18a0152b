from collections import defaultdict
from contextlib import suppress
from typing import assert_never

type Subject = defaultdict[str, int]


def probe(value: Subject) -> None:
    if value.get("part") is not None:
        assert_never(value)
    else:
        assert_never(value)


with suppress(AssertionError):
    probe(defaultdict(int))
with suppress(AssertionError):
    probe(defaultdict(int, title=1))
