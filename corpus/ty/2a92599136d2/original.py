from collections.abc import Sequence
from contextlib import suppress
from typing import assert_never
from typing_extensions import TypeIs


class Tool:
    weight: int = 1


def is_sequence(candidate: object) -> TypeIs[Sequence[object]]:
    return isinstance(candidate, Sequence)


def probe[T: (list[int | str] | str, Tool)](value: T) -> None:
    if is_sequence(value):
        claim1: list[int | str] = value
        claim2: str = value
        assert_never(value)
    else:
        claim3: list[int | str] = value
        claim4: str = value
        assert_never(value)


with suppress(AssertionError):
    probe(["a"])
with suppress(AssertionError):
    probe([1, "a"])
with suppress(AssertionError):
    probe([1])
with suppress(AssertionError):
    probe("")
with suppress(AssertionError):
    probe("a")
