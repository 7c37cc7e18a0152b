from collections.abc import Sequence
from contextlib import suppress
from typing import assert_never

type Subject = Sequence[int] | list[int | str]


def probe(value: Subject) -> None:
    match value:
        case [part1, part2]:
            claim3: int = part1
            claim4: str = part2
            claim5: Sequence[int] = value
            claim6: list[int | str] = value
            assert_never(value)
        case [part7]:
            claim8: int = part7
            claim9: Sequence[int] = value
            claim10: list[int | str] = value
            assert_never(value)
        case _:
            claim11: Sequence[int] = value
            claim12: list[int | str] = value
            assert_never(value)


with suppress(AssertionError):
    probe([])
with suppress(AssertionError):
    probe((1, 2))
with suppress(AssertionError):
    probe(b"a")
with suppress(AssertionError):
    probe(range(1))
with suppress(AssertionError):
    probe(["a"])
with suppress(AssertionError):
    probe([1, "a"])
with suppress(AssertionError):
    probe([1])
