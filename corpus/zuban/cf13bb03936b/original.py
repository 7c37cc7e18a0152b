from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import assert_never


def probe[T: Iterable[int] | str](value: T) -> None:
    match value:
        case str(part1):
            claim2: int = part1
            claim3: Iterable[int] = value
            claim4: str = value
            assert_never(value)
        case Collection():
            claim5: Iterable[int] = value
            claim6: str = value
            assert_never(value)
        case _:
            claim7: Iterable[int] = value
            claim8: str = value
            assert_never(value)


with suppress(AssertionError):
    probe([1])
with suppress(AssertionError):
    probe({1})
with suppress(AssertionError):
    probe({1: 2})
with suppress(AssertionError):
    probe((1, 2))
with suppress(AssertionError):
    probe("ab")
