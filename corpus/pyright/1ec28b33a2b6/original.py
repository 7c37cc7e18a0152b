from collections.abc import Sequence
from contextlib import suppress
from typing import assert_never


class Tool:
    weight: int = 1


def probe[T: (tuple[int, *tuple[str, ...]], Tool)](value: T) -> None:
    match value:
        case [*part1, 1, _]:
            claim2: Sequence[int] = part1
            assert_never(value)
        case _:
            assert_never(value)


with suppress(AssertionError):
    probe((1,))
with suppress(AssertionError):
    probe((1, "a"))
with suppress(AssertionError):
    probe((2, "a", "b"))
with suppress(AssertionError):
    probe((2, "a", "b", "c"))
