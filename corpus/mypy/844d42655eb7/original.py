from collections.abc import Sequence
from contextlib import suppress
from typing import assert_never


def probe(value: Sequence[str]) -> None:
    match value:
        case [*part1]:
            claim2: Sequence[int] = part1
            assert_never(value)
        case _:
            assert_never(value)


with suppress(AssertionError):
    probe("a")
with suppress(AssertionError):
    probe(["a", "b"])
with suppress(AssertionError):
    probe(())
