from contextlib import suppress
from typing import assert_never


def probe[T: None | int](value: T) -> None:
    match value:
        case None | True:
            claim1: None = value
            claim2: int = value
            assert_never(value)
        case _:
            claim3: None = value
            claim4: int = value
            assert_never(value)


with suppress(AssertionError):
    probe(None)
with suppress(AssertionError):
    probe(1)
