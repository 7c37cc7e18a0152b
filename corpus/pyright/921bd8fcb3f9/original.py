from contextlib import suppress
from typing import Literal, assert_never


def probe(value: Literal["on", ""]) -> None:
    match value:
        case str(""):
            assert_never(value)
        case _:
            assert_never(value)


with suppress(AssertionError):
    probe("on")
with suppress(AssertionError):
    probe("")
