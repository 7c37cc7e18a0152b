from contextlib import suppress
from typing import NewType, assert_never

Name = NewType("Name", str)


def probe(value: Name) -> None:
    if isinstance(value, dict):
        assert_never(value)
    elif type(value) is not list:
        assert_never(value)
    else:
        assert_never(value)


with suppress(AssertionError):
    probe(Name("a"))
