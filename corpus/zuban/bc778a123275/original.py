from contextlib import suppress
from typing import assert_never


def probe(value: tuple[None, *tuple[int, ...]]) -> None:
    match value:
        case ["a" | "b", *_]:
            assert_never(value)
        case [*_, part1]:
            claim2: int = part1
            assert_never(value)
        case _:
            assert_never(value)


with suppress(AssertionError):
    probe((None,))
with suppress(AssertionError):
    probe((None, 1))
