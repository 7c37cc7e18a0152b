from contextlib import suppress
from typing import NewType, assert_never

Row = NewType("Row", tuple[int, str])


def probe(value: Row) -> None:
    match value:
        case [*_, part1]:
            claim2: str = part1
            assert_never(value)
        case _:
            assert_never(value)


with suppress(AssertionError):
    probe(Row((1, "a")))
