from collections.abc import Hashable
from contextlib import suppress
from typing import assert_never


def probe[T: type[None] | bytes](value: T) -> None:
    match value:
        case type():
            claim1: type[None] = value
            claim2: bytes = value
            assert_never(value)
        case Hashable():
            claim3: type[None] = value
            claim4: bytes = value
            assert_never(value)
        case _:
            claim5: type[None] = value
            claim6: bytes = value
            assert_never(value)


with suppress(AssertionError):
    probe(type(None))
with suppress(AssertionError):
    probe(b"ab")
