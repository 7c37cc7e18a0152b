from contextlib import suppress
from typing import LiteralString, assert_never


def probe(value: LiteralString | str) -> None:
    match value:
        case float(part1):
            claim2: bool = part1
            claim3: LiteralString = value
            claim4: str = value
            assert_never(value)
        case str():
            claim5: LiteralString = value
            claim6: str = value
            assert_never(value)
        case _:
            claim7: LiteralString = value
            claim8: str = value
            assert_never(value)


with suppress(AssertionError):
    probe("")
with suppress(AssertionError):
    probe("a")
with suppress(AssertionError):
    probe("ab")
