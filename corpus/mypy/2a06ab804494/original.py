from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, assert_never


@dataclass
class Stop:
    kind: Literal["stop", "halt"] = "stop"
    code: None = None


@dataclass
class Start:
    kind: Literal["start"] = "start"
    code: int | None = None


def probe(value: Stop | Start) -> None:
    match value:
        case object(kind="halt"):
            claim1: Stop = value
            claim2: Start = value
            assert_never(value)
        case _:
            claim3: Stop = value
            claim4: Start = value
            assert_never(value)


with suppress(AssertionError):
    probe(Stop())
with suppress(AssertionError):
    probe(Stop("halt"))
with suppress(AssertionError):
    probe(Start())
with suppress(AssertionError):
    probe(Start(code=1))
