from contextlib import suppress
from typing import assert_never


def probe(*given: type[None]) -> None:
    for value in given:
        match value:
            case type(__name__="int"):
                assert_never(value)
            case _:
                assert_never(value)


with suppress(AssertionError):
    probe(type(None))
