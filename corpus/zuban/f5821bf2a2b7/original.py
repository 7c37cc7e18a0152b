from contextlib import suppress
from typing import assert_never


class Label(str):
    pass


def probe(value: type[int | str]) -> None:
    if type(value) is not type:
        assert_never(value)
    else:
        assert_never(value)


with suppress(AssertionError):
    probe(int)
with suppress(AssertionError):
    probe(str)
with suppress(AssertionError):
    probe(Label)
