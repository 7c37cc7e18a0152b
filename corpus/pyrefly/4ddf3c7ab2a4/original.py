from contextlib import suppress
from types import EllipsisType
from typing import Literal, assert_never


def probe[T: EllipsisType | Literal[0, 1]](value: T) -> None:
    if isinstance(value, str):
        claim1: EllipsisType = value
        claim2: Literal[0, 1] = value
        assert_never(value)
    elif type(value) == bool:
        claim3: EllipsisType = value
        claim4: Literal[0, 1] = value
        assert_never(value)
    else:
        claim5: EllipsisType = value
        claim6: Literal[0, 1] = value
        assert_never(value)


with suppress(AssertionError):
    probe(...)
with suppress(AssertionError):
    probe(0)
with suppress(AssertionError):
    probe(1)
