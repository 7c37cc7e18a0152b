from typing import ClassVar
from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import assert_never


class Spider:
    legs: int = 8

    def __len__(self) -> int:
        return 1


def probe(*given: Sequence[int] | type[Spider]) -> None:
    for value in given:
        match value:
            case Hashable():
                claim1: ClassVar[Sequence[int]] = value
                claim2: type[Spider] = value
                assert_never(value)
            case _:
                claim3: Sequence[int] = value
                claim4: type[Spider] = value
                assert_never(value)


with suppress(AssertionError):
    probe([1])
with suppress(AssertionError):
    probe((1,))
with suppress(AssertionError):
    probe(Spider)
