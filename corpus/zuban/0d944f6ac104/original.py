from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Literal
from typing_extensions import TypeIs


class Color(Enum):
    RED = 1
    BLUE = 2


def is_wanted(candidate: object) -> TypeIs[tuple[bytes, ...]]:
    return isinstance(candidate, tuple) and all(isinstance(item, bytes) for item in candidate)


def probe(value: Iterable[Literal[Color.RED]]) -> None:
    if is_wanted(value):
        inside: bytes = value
    else:
        outside: Sequence[bytes] = value


probe((Color.RED, Color.RED))
probe(iter([Color.RED]))
