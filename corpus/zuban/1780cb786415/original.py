from collections.abc import Sequence
from contextlib import suppress
from typing import assert_never


def probe(value: list[int | str] | list[int]) -> None:
    match value:
        case [*part1]:
            claim2: Sequence[str] = part1
            claim3: list[int | str] = value
            claim4: list[int] = value
            assert_never(value)
        case []:
            claim5: list[int | str] = value
            claim6: list[int] = value
            assert_never(value)
        case _:
            claim7: list[int | str] = value
            claim8: list[int] = value
            assert_never(value)


with suppress(AssertionError):
    probe(["a"])
with suppress(AssertionError):
    probe([1, "a"])
with suppress(AssertionError):
    probe([1])
with suppress(AssertionError):
    probe([])
with suppress(AssertionError):
    probe([1, 2])
