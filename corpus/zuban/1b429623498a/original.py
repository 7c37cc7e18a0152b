from collections.abc import Sequence
from contextlib import suppress
from typing import LiteralString, assert_never


def probe(value: LiteralString | Sequence[str]) -> None:
    match value:
        case [*_]:
            claim1: LiteralString = value
            claim2: Sequence[str] = value
            assert_never(value)
        case _:
            claim3: LiteralString = value
            claim4: Sequence[str] = value
            assert_never(value)


with suppress(AssertionError):
    probe("a")
with suppress(AssertionError):
    probe(["a", "b"])
with suppress(AssertionError):
    probe(())
