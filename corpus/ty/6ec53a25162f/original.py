from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, assert_never


@dataclass
class Start:
    kind: Literal["start"] = "start"
    code: int | None = None


class Tool:
    weight: int = 1


def probe[T: (Start, Tool)](value: T) -> None:
    if value.kind or value.code is None:
        assert_never(value)
    else:
        assert_never(value)


with suppress(AssertionError):
    probe(Start())
with suppress(AssertionError):
    probe(Start(code=1))
