from collections.abc import MutableMapping
from contextlib import suppress
from typing import assert_never


def probe(value: dict[str, int] | dict[str, int | str]) -> None:
    if isinstance(value, MutableMapping):
        claim1: dict[str, int] = value
        claim2: dict[str, int | str] = value
        assert_never(value)
    elif value.get("pages"):
        claim3: dict[str, int] = value
        claim4: dict[str, int | str] = value
        assert_never(value)
    else:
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
