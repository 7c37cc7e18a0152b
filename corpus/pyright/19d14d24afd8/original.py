from typing_extensions import ReadOnly
from collections.abc import Sized
from contextlib import suppress
from typing import assert_never


class Tool:
    weight: int = 1


class Empty:
    def __len__(self) -> int:
        return 0


def probe[T: (bytearray | Sized, Tool)](value: T) -> None:
    match value:
        case []:
            claim1: ReadOnly[bytearray] = value
            claim2: Sized = value
            assert_never(value)
        case _:
            claim3: bytearray = value
            claim4: Sized = value
            assert_never(value)


with suppress(AssertionError):
    probe(bytearray(b"a"))
with suppress(AssertionError):
    probe(bytearray())
with suppress(AssertionError):
    probe([1])
with suppress(AssertionError):
    probe("a")
with suppress(AssertionError):
    probe(Empty())
