from contextlib import suppress
from typing import assert_never


def probe[T: dict[type[object], int | str]](value: T) -> None:
    match value:
        case {"title": int()}:
            assert_never(value)
        case _:
            assert_never(value)


with suppress(AssertionError):
    probe({"title": "a"})
with suppress(AssertionError):
    probe({"title": 1, "year": "a"})
