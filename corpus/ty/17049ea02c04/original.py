from contextlib import suppress
from typing import Literal, assert_never


def probe(value: tuple[Literal["a", "b"], str] | tuple[None, *tuple[int, ...]]) -> None:
    if not value[0] in ("a", None):
        claim1: tuple[Literal["a", "b"], str] = value
        claim2: tuple[None, *tuple[int, ...]] = value
        assert_never(value)
    else:
        claim3: tuple[Literal["a", "b"], str] = value
        claim4: tuple[None, *tuple[int, ...]] = value
        assert_never(value)


with suppress(AssertionError):
    probe(("a", "a"))
with suppress(AssertionError):
    probe(("b", ""))
with suppress(AssertionError):
    probe((None,))
with suppress(AssertionError):
    probe((None, 1))
