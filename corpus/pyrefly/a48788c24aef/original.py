from contextlib import suppress
from typing import NamedTuple, assert_never


class Unit(NamedTuple):
    pass


def probe[T: Unit](value: T) -> None:
    match value:
        case [_] | [_, _, *_]:
            assert_never(value)
        case _:
            assert_never(value)


with suppress(AssertionError):
    probe(Unit())
