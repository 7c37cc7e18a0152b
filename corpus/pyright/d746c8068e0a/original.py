from collections.abc import Iterable
from contextlib import suppress
from typing import assert_never


class Stack(list[int]):
    pass


def probe[T: Stack | Iterable[int]](value: T) -> None:
    outcome = type(value) is not str
    if outcome:
        claim1: Stack = value
        claim2: Iterable[int] = value
        assert_never(value)
    else:
        claim3: Stack = value
        claim4: Iterable[int] = value
        assert_never(value)


with suppress(AssertionError):
    probe(Stack([1]))
with suppress(AssertionError):
    probe(Stack())
with suppress(AssertionError):
    probe([1])
with suppress(AssertionError):
    probe({1})
with suppress(AssertionError):
    probe({1: 2})
with suppress(AssertionError):
    probe((1, 2))
