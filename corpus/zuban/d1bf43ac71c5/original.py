from contextlib import suppress
from enum import Flag, IntFlag
from typing import assert_never


class Access(Flag):
    READ = 1
    WRITE = 2


class Bits(IntFlag):
    ONE = 1
    TWO = 2


def probe[T: Access](value: T) -> None:
    if value in (Access.READ, Access.WRITE):
        assert_never(value)
    elif (value == Bits.ONE or value == Bits.TWO):
        assert_never(value)
    else:
        assert_never(value)


with suppress(AssertionError):
    probe(Access.READ)
with suppress(AssertionError):
    probe(Access.READ | Access.WRITE)
with suppress(AssertionError):
    probe(Access(0))
