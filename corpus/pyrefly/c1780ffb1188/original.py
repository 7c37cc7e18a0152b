from contextlib import suppress
from typing import Final, Literal, assert_never


class Limits:
    ZERO: Final = 0
    ONE: Final[int] = 1
    WORD: Final = "a"
    NOTHING: Final = None
    PAIR: Final = (1, "a")


def probe[T: complex | Literal["", "a"]](value: T) -> None:
    if value != Limits.WORD:
        claim1: complex = value
        claim2: Literal["", "a"] = value
        assert_never(value)
    else:
        claim3: complex = value
        claim4: Literal["", "a"] = value
        assert_never(value)


with suppress(AssertionError):
    probe(1j)
with suppress(AssertionError):
    probe(1.5)
with suppress(AssertionError):
    probe(0)
with suppress(AssertionError):
    probe("")
with suppress(AssertionError):
    probe("a")
