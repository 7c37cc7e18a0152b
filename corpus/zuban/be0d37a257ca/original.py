from contextlib import suppress
from types import NoneType
from typing import assert_never


def probe(*given: float | bytes) -> None:
    for value in given:
        if isinstance(value, str | float) or isinstance(value, NoneType):
            claim1: float = value
            claim2: bytes = value
            assert_never(value)
        else:
            claim3: float = value
            claim4: bytes = value
            assert_never(value)


with suppress(AssertionError):
    probe(0.0)
with suppress(AssertionError):
    probe(1.5)
with suppress(AssertionError):
    probe(1)
with suppress(AssertionError):
    probe(True)
with suppress(AssertionError):
    probe(b"")
with suppress(AssertionError):
    probe(b"a")
