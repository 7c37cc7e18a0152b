from collections.abc import Sequence
from contextlib import suppress
from typing import assert_never


class Label(str):
    pass


def probe(value: Label) -> None:
    match value:
        case [*_]:
            assert_never(value)
        case [*part1]:
            claim2: Sequence[int] = part1
            assert_never(value)
        case _:
            assert_never(value)


with suppress(AssertionError):
    probe(Label("a"))
