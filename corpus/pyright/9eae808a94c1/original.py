from contextlib import suppress
from typing import assert_never


def probe[T: tuple[()] | tuple[bool, int | str]](value: T) -> None:
    match value:
        case [int(), _] | [_, str()]:
            claim1: tuple[()] = value
            claim2: tuple[bool, int | str] = value
            assert_never(value)
        case [1, "a"]:
            claim3: tuple[()] = value
            claim4: tuple[bool, int | str] = value
            assert_never(value)
        case _:
            claim5: tuple[()] = value
            claim6: tuple[bool, int | str] = value
            assert_never(value)


with suppress(AssertionError):
    probe(())
with suppress(AssertionError):
    probe((True, 1))
with suppress(AssertionError):
    probe((False, "a"))
