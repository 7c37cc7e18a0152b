from contextlib import suppress
from enum import IntFlag
from typing import assert_never


class Bits(IntFlag):
    ONE = 1
    TWO = 2


def probe[T: Bits](value: T) -> None:
    match value:
        case 0:
            assert_never(value)
        case Bits.ONE | Bits.TWO:
            assert_never(value)
        case _:
            assert_never(value)


with suppress(AssertionError):
    probe(Bits.ONE)
with suppress(AssertionError):
    probe(Bits.ONE | Bits.TWO)
with suppress(AssertionError):
    probe(Bits(0))
