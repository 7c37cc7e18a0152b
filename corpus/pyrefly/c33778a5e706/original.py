from contextlib import suppress
from typing import assert_never


def probe[T: bytes | float](value: T) -> None:
    if value in {1, ""}:
        claim1: bytes = value
        claim2: float = value
        assert_never(value)
    elif type(value) != str:
        claim3: bytes = value
        claim4: float = value
        assert_never(value)
    else:
        claim5: bytes = value
        claim6: float = value
        assert_never(value)


with suppress(AssertionError):
    probe(b"")
with suppress(AssertionError):
    probe(b"a")
with suppress(AssertionError):
    probe(0.0)
with suppress(AssertionError):
    probe(1.5)
with suppress(AssertionError):
    probe(1)
with suppress(AssertionError):
    probe(True)
