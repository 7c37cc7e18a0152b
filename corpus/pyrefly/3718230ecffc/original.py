from contextlib import suppress
from typing import NewType, assert_never

UserId = NewType("UserId", int)


def probe[T: UserId](value: T) -> None:
    match value:
        case -1:
            assert_never(value)
        case _:
            assert_never(value)


with suppress(AssertionError):
    probe(UserId(0))
with suppress(AssertionError):
    probe(UserId(1))
with suppress(AssertionError):
    probe(UserId(True))
