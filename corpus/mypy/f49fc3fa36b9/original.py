from contextlib import suppress
from typing import assert_never


def probe(value: float) -> None:
    match value:
        case True:
            assert_never(value)
        case _:
            assert_never(value)


with suppress(AssertionError):
    probe(0.0)
with suppress(AssertionError):
    probe(1.5)
with suppress(AssertionError):
    probe(1)
with suppress(AssertionError):
    probe(True)
