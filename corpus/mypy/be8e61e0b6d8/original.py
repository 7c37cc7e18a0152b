from contextlib import suppress
from typing import assert_never


def probe[T: tuple[int, str]](value: T) -> None:
    match value:
        case [None, *_, [_, *_]]:
            assert_never(value)
        case _:
            assert_never(value)


with suppress(AssertionError):
    probe((1, "a"))
with suppress(AssertionError):
    probe((2, "b"))
