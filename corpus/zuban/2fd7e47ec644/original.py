from contextlib import suppress
from typing import assert_never


def probe(*given: dict[str, int] | dict[str, int | str]) -> None:
    for value in given:
        match value:
            case {"title": part1}:
                claim2: bytes = part1
                claim3: dict[str, int] = value
                claim4: dict[str, int | str] = value
                assert_never(value)
            case _:
                claim5: dict[str, int] = value
                claim6: dict[str, int | str] = value
                assert_never(value)


with suppress(AssertionError):
    probe({})
with suppress(AssertionError):
    probe({"title": 1})
with suppress(AssertionError):
    probe({"year": 1, "pages": 2})
with suppress(AssertionError):
    probe({"title": "a"})
with suppress(AssertionError):
    probe({"title": 1, "year": "a"})
