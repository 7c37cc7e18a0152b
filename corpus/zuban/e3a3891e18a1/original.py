from collections.abc import Sequence
from contextlib import suppress
from typing import LiteralString, assert_never
from typing_extensions import TypeIs


def is_sequence(candidate: object) -> TypeIs[Sequence[object]]:
    return isinstance(candidate, Sequence)


def probe(given: LiteralString) -> None:
    inspect((given, 0))


def inspect(held: tuple[LiteralString, int]) -> None:
    if is_sequence(held[0]):
        assert_never(held[0])
    elif type(held[0]) is list:
        assert_never(held[0])
    else:
        assert_never(held[0])


with suppress(AssertionError):
    probe("a")
