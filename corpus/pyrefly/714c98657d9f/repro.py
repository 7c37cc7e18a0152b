from contextlib import suppress
from typing import assert_never

type Nested = int | list[Nested]


def probe[T: Nested | range](value: T) -> None:
    match value:
        case [int() | str()]:
            claim1: Nested = value
            claim2: range = value
            assert_never(value)
        case str(part3):
            claim4: str = part3
            claim5: Nested = value
            claim6: range = value
            assert_never(value)
        case _:
            claim7: Nested = value
            claim8: range = value
            assert_never(value)


with suppress(AssertionError):
    probe(1)
with suppress(AssertionError):
    probe([1])
