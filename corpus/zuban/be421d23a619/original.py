from contextlib import suppress
from typing import assert_never


def probe(value: tuple[tuple[int, ...], str] | tuple[int, *tuple[str, ...], None]) -> None:
    if 0 >= len(value):
        claim1: tuple[tuple[int, ...], str] = value
        claim2: tuple[int, *tuple[str, ...], None] = value
        assert_never(value)
    else:
        claim3: tuple[tuple[int, ...], str] = value
        claim4: tuple[int, *tuple[str, ...], None] = value
        assert_never(value)


with suppress(AssertionError):
    probe(((), "a"))
with suppress(AssertionError):
    probe(((1,), "a"))
with suppress(AssertionError):
    probe((1, None))
with suppress(AssertionError):
    probe((1, "a", None))
with suppress(AssertionError):
    probe((2, "a", "b", None))
