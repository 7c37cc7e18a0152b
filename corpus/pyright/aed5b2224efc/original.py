from contextlib import suppress
from typing import assert_never

type Subject = type[None]


def probe(value: Subject) -> None:
    if issubclass(value, object):
        assert_never(value)
    else:
        assert_never(value)


with suppress(AssertionError):
    probe(type(None))
