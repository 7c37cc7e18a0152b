from contextlib import suppress
from typing import assert_never


def probe(*given: tuple[tuple[int, ...], str] | tuple[int, str]) -> None:
    for value in given:
        match value:
            case tuple([int(part1), 1]):
                claim2: int | str = part1
                claim3: tuple[tuple[int, ...], str] = value
                claim4: tuple[int, str] = value
                assert_never(value)
            case _:
                claim5: tuple[tuple[int, ...], str] = value
                claim6: tuple[int, str] = value
                assert_never(value)


with suppress(AssertionError):
    probe(((), "a"))
with suppress(AssertionError):
    probe(((1,), "a"))
with suppress(AssertionError):
    probe((1, "a"))
with suppress(AssertionError):
    probe((2, "b"))
