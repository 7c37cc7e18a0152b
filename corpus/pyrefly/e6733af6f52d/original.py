from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, assert_never


def probe[T: Literal["a", "ab"]](value: T) -> None:
    match value:
        case [*part1]:
            claim2: Sequence[str] = part1
            assert_never(value)
        case _:
            assert_never(value)


with suppress(AssertionError):
    probe("a")
with suppress(AssertionError):
    probe("ab")
