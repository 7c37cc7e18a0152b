from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, assert_never


def probe[T: Literal["a", "ab"]](value: T) -> None:
    outcome = isinstance(value, (dict, Sequence))
    if outcome:
        assert_never(value)
    else:
        assert_never(value)


with suppress(AssertionError):
    probe("a")
with suppress(AssertionError):
    probe("ab")
