from contextlib import suppress
from enum import Flag, IntFlag
from typing import assert_never


class Bits(IntFlag):
    ONE = 1
    TWO = 2


class Access(Flag):
    READ = 1
    WRITE = 2


def probe[T: Bits | Access](value: T) -> None:
    if (value is Access.READ or value is Access.WRITE):
        claim1: Bits = value
        claim2: Access = value
        assert_never(value)
    else:
        claim3: Bits = value
        claim4: Access = value
        assert_never(value)


with suppress(AssertionError):
    probe(Bits.ONE)
with suppress(AssertionError):
    probe(Bits.ONE | Bits.TWO)
with suppress(AssertionError):
    probe(Bits(0))
with suppress(AssertionError):
    probe(Access.READ)
with suppress(AssertionError):
    probe(Access.READ | Access.WRITE)
with suppress(AssertionError):
    probe(Access(0))
