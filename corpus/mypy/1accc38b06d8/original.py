from contextlib import suppress
from typing import assert_never


class Spider:
    legs: int = 8

    def __len__(self) -> int:
        return 1


def probe(value: type[Spider]) -> None:
    match (value, 0):
        case (object(__name__=int()), _):
            assert_never(value)
        case (_, _):
            assert_never(value)


with suppress(AssertionError):
    probe(Spider)
