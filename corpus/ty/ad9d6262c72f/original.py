from collections.abc import Callable
from contextlib import suppress
from typing import assert_never


def make_one() -> int:
    return 1


class Spider:
    legs: int = 8

    def __len__(self) -> int:
        return 1


class Greeter:
    def __call__(self) -> int:
        return 1


def probe(value: Callable[[], object]) -> None:
    match value:
        case object(legs=int(part1)):
            claim2: str = part1
            assert_never(value)
        case _:
            assert_never(value)


with suppress(AssertionError):
    probe(make_one)
with suppress(AssertionError):
    probe(Spider)
with suppress(AssertionError):
    probe(Greeter())
