from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import assert_never


def probe(value: Iterable[int] | Sequence[object]) -> None:
    if isinstance(value, tuple):
        claim1: Iterable[int] = value
        claim2: Sequence[object] = value
        assert_never(value)
    else:
        claim3: Iterable[int] = value
        claim4: Sequence[object] = value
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
with suppress(AssertionError):
    probe(b"")
