from collections.abc import Hashable
from contextlib import suppress
from enum import Enum
from typing import assert_never, final


class Color(Enum):
    RED = 1
    BLUE = 2


@final
class Sealed:
    seal: int = 1


def probe(value: type[Color] | type[Sealed]) -> None:
    outcome = issubclass(value, Hashable)
    if outcome:
        claim1: type[Color] = value
        claim2: type[Sealed] = value
        assert_never(value)
    else:
        claim3: type[Color] = value
        claim4: type[Sealed] = value
        assert_never(value)


with suppress(AssertionError):
    probe(Color)
with suppress(AssertionError):
    probe(Sealed)
