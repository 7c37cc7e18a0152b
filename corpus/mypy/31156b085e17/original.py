from contextlib import suppress
from enum import Flag
from typing import assert_never


class Access(Flag):
    READ = 1
    WRITE = 2


type Subject = Access


def probe(value: Subject) -> None:
    if outcome := value not in (Access.READ, Access.WRITE):
        assert_never(value)
    else:
        assert_never(value)


with suppress(AssertionError):
    probe(Access.READ)
with suppress(AssertionError):
    probe(Access.READ | Access.WRITE)
with suppress(AssertionError):
    probe(Access(0))
