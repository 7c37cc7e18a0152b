from collections.abc import Sequence
from contextlib import suppress
from typing import assert_never


class Couple(tuple[int, str]):
    pass


def probe(value: Couple | int) -> None:
    match value:
        case [*part1, bool(), object()]:
            claim2: Sequence[int | str] = part1
            claim3: Couple = value
            claim4: int = value
            assert_never(value)
        case _:
            claim5: Couple = value
            claim6: int = value
            assert_never(value)


with suppress(AssertionError):
    probe(Couple((1, "a")))
with suppress(AssertionError):
    probe(1)
