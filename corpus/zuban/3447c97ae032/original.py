from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import assert_never


@dataclass(frozen=True)
class Cell[T]:
    content: T


def probe(value: defaultdict[str, int] | dict[str, int | str]) -> None:
    match Cell(value):
        case Cell({"title": int() | str()}):
            claim1: defaultdict[str, int] = value
            claim2: dict[str, int | str] = value
            assert_never(value)
        case Cell({**part3}):
            claim4: Mapping[str, int] = part3
            claim5: defaultdict[str, int] = value
            claim6: dict[str, int | str] = value
            assert_never(value)
        case Cell(_):
            claim7: defaultdict[str, int] = value
            claim8: dict[str, int | str] = value
            assert_never(value)


with suppress(AssertionError):
    probe(defaultdict(int))
with suppress(AssertionError):
    probe(defaultdict(int, title=1))
with suppress(AssertionError):
    probe({"title": "a"})
with suppress(AssertionError):
    probe({"title": 1, "year": "a"})
