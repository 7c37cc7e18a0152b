from contextlib import suppress
from typing import assert_never


class Spider:
    legs: int = 8

    def __len__(self) -> int:
        return 1


def probe(value: object) -> None:
    match value:
        case object(real=int(part1)):
            claim2: str = part1
            assert_never(value)
        case _:
            assert_never(value)


with suppress(AssertionError):
    probe([1])
with suppress(AssertionError):
    probe({1})
with suppress(AssertionError):
    probe(Spider)
with suppress(AssertionError):
    probe(1)
