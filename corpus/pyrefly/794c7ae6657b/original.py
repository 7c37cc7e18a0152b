from collections.abc import Sequence
from contextlib import suppress
from typing import NewType, assert_never

Name = NewType("Name", str)


def probe(value: Name) -> None:
    match value:
        case [int(part1), *part2]:
            claim3: str = part1
            claim4: Sequence[int] = part2
            assert_never(value)
        case _:
            assert_never(value)


with suppress(AssertionError):
    probe(Name("a"))
