from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, assert_never


class Pair(NamedTuple):
    left: int
    right: str


class Couple(tuple[int, str]):
    pass


def probe(value: Pair | Couple) -> None:
    match value:
        case [int(part1), *part2, part3]:
            claim4: int | str = part1
            claim5: Sequence[int] = part2
            claim6: str = part3
            claim7: Pair = value
            claim8: Couple = value
            assert_never(value)
        case [int() | str(), int(part9), part10]:
            claim11: int | None = part9
            claim12: int = part10
            claim13: Pair = value
            claim14: Couple = value
            assert_never(value)
        case _:
            claim15: Pair = value
            claim16: Couple = value
            assert_never(value)


with suppress(AssertionError):
    probe(Pair(1, "a"))
with suppress(AssertionError):
    probe(Pair(2, "b"))
with suppress(AssertionError):
    probe(Couple((1, "a")))
