from collections.abc import Sequence
from contextlib import suppress
from typing import NewType, assert_never

Row = NewType("Row", tuple[int, str])


def probe(value: Row) -> None:
    match value:
        case [str(), *part1, [_, *_]]:
            claim2: Sequence[str] = part1
            assert_never(value)
        case [str()]:
            assert_never(value)
        case _:
            assert_never(value)


with suppress(AssertionError):
    probe(Row((1, "a")))
