from collections.abc import Callable
from contextlib import suppress
from typing import SupportsIndex, assert_never


def make_one() -> int:
    return 1


class Spider:
    legs: int = 8

    def __len__(self) -> int:
        return 1


class Greeter:
    def __call__(self) -> int:
        return 1


def probe(given: Callable[[], object] | None) -> None:
    inspect((given, 0))


def inspect(held: tuple[Callable[[], object] | None, int]) -> None:
    match held[0]:
        case object(legs=object()):
            claim1: Callable[[], object] = held[0]
            claim2: None = held[0]
            assert_never(held[0])
        case SupportsIndex():
            claim3: Callable[[], object] = held[0]
            claim4: None = held[0]
            assert_never(held[0])
        case _:
            claim5: Callable[[], object] = held[0]
            claim6: None = held[0]
            assert_never(held[0])


with suppress(AssertionError):
    probe(make_one)
with suppress(AssertionError):
    probe(Spider)
with suppress(AssertionError):
    probe(Greeter())
with suppress(AssertionError):
    probe(None)
