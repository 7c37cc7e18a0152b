from collections import deque
from contextlib import suppress
from typing import Literal, assert_never


def probe(value: deque[int] | Literal["a", "ab"]) -> None:
    if value:
        claim1: deque[int] = value
        claim2: Literal["a", "ab"] = value
        assert_never(value)
    else:
        claim3: deque[int] = value
        claim4: Literal["a", "ab"] = value
        assert_never(value)


with suppress(AssertionError):
    probe(deque([1]))
with suppress(AssertionError):
    probe(deque())
with suppress(AssertionError):
    probe("a")
with suppress(AssertionError):
    probe("ab")
