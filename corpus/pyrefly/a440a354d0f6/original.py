from contextlib import suppress
from typing import assert_never


def probe[T: bytearray](value: T) -> None:
    match value:
        case [*_]:
            assert_never(value)
        case _:
            assert_never(value)


with suppress(AssertionError):
    probe(bytearray(b"a"))
with suppress(AssertionError):
    probe(bytearray())
