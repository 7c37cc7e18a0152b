from contextlib import suppress
from enum import Enum
from typing import Literal, assert_never


class Twin(Enum):
    FIRST = 1
    ALIAS = 1
    LAST = 2


def probe(value: Literal[Twin.ALIAS]) -> None:
    if value != Twin.FIRST:
        assert_never(value)
    elif value.name == "FIRST":
        assert_never(value)
    else:
        assert_never(value)


with suppress(AssertionError):
    probe(Twin.ALIAS)
