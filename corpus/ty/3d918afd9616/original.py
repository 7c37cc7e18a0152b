from contextlib import suppress
from enum import Flag, IntFlag
from typing import assert_never


class Access(Flag):
    READ = 1
    WRITE = 2


class Bits(IntFlag):
    ONE = 1
    TWO = 2


class Tool:
    weight: int = 1


def probe[T: (Access | Bits, Tool)](value: T) -> None:
    if value == Access.READ:
        claim1: Access = value
        claim2: Bits = value
        assert_never(value)
    elif value != Access.READ:
        claim3: Access = value
        claim4: Bits = value
        assert_never(value)
    else:
        claim5: Access = value
        claim6: Bits = value
        assert_never(value)


with suppress(AssertionError):
    probe(Access.READ)
with suppress(AssertionError):
    probe(Access.READ | Access.WRITE)
with suppress(AssertionError):
    probe(Access(0))
with suppress(AssertionError):
    probe(Bits.ONE)
with suppress(AssertionError):
    probe(Bits.ONE | Bits.TWO)
with suppress(AssertionError):
    probe(Bits(0))
