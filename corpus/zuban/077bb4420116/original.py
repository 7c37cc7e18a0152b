from contextlib import suppress
from typing import assert_never


def probe[T: bytes](value: T) -> None:
    if type(value) is not object:
        assert_never(value)
    elif isinstance(value, bool):
        assert_never(value)
    else:
        assert_never(value)


with suppress(AssertionError):
    probe(b"")
with suppress(AssertionError):
    probe(b"a")
