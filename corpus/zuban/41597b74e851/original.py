from contextlib import suppress
from typing import Literal, assert_never


def probe(value: None | Literal["", "a"]) -> None:
    if type(value) != str:
        claim1: None = value
        claim2: Literal["", "a"] = value
        assert_never(value)
    else:
        claim3: None = value
        claim4: Literal["", "a"] = value
        assert_never(value)


with suppress(AssertionError):
    probe(None)
with suppress(AssertionError):
    probe("")
with suppress(AssertionError):
    probe("a")
