from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, assert_never


@dataclass
class Stop:
    kind: Literal["stop", "halt"] = "stop"
    code: None = None


class Tool:
    weight: int = 1


def probe[T: (Stop, Tool)](value: T) -> None:
    outcome = value.kind == "halt"
    if outcome:
        assert_never(value)
    else:
        assert_never(value)


with suppress(AssertionError):
    probe(Stop())
with suppress(AssertionError):
    probe(Stop("halt"))
