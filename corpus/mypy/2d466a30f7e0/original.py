from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, assert_never


class Pair(NamedTuple):
    left: int
    right: str


def probe(value: Pair | tuple[*tuple[int, ...], str]) -> None:
    match value:
        case [part1, 1, *part2]:
            claim3: str = part1
            claim4: Sequence[int | str] = part2
            claim5: Pair = value
            claim6: tuple[*tuple[int, ...], str] = value
            assert_never(value)
        case [*part7, part8, _]:
            claim9: Sequence[int] = part7
            claim10: int | str = part8
            claim11: Pair = value
            claim12: tuple[*tuple[int, ...], str] = value
            assert_never(value)
        case _:
            claim13: Pair = value
            claim14: tuple[*tuple[int, ...], str] = value
            assert_never(value)


with suppress(AssertionError):
    probe(Pair(1, "a"))
with suppress(AssertionError):
    probe(Pair(2, "b"))
with suppress(AssertionError):
    probe(("a",))
with suppress(AssertionError):
    probe((1, "a"))
with suppress(AssertionError):
    probe((1, 2, "b"))
with suppress(AssertionError):
    probe((1, 2, 3, "b"))
