from collections.abc import Sequence
from contextlib import suppress
from typing import assert_never


def probe[T: list[int] | int](value: T) -> None:
    match value:
        case [int() | str(), *part1]:
            claim2: Sequence[int] = part1
            claim3: list[int] = value
            claim4: int = value
            assert_never(value)
        case _:
            claim5: list[int] = value
            claim6: int = value
            assert_never(value)


with suppress(AssertionError):
    probe([])
with suppress(AssertionError):
    probe([1])
with suppress(AssertionError):
    probe([1, 2])
with suppress(AssertionError):
    probe(1)
