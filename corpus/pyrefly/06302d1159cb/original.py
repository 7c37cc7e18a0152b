from contextlib import suppress
from typing import assert_never


def probe(value: object | str) -> None:
    match value:
        case [1]:
            claim1: object = value
            claim2: str = value
            assert_never(value)
        case _:
            claim3: object = value
            claim4: str = value
            assert_never(value)


with suppress(AssertionError):
    probe([1])
with suppress(AssertionError):
    probe("a")
with suppress(AssertionError):
    probe({"a": 1})
with suppress(AssertionError):
    probe(())
with suppress(AssertionError):
    probe("ab")
