from collections.abc import Sequence
from contextlib import suppress
from typing import assert_never


class Stack(list[int]):
    pass


class Tool:
    weight: int = 1


def probe[T: (Stack | Sequence[str], Tool)](value: T) -> None:
    if type(value) is not tuple:
        claim1: Stack = value
        claim2: Sequence[str] = value
        assert_never(value)
    elif isinstance(value, dict):
        claim3: Stack = value
        claim4: Sequence[str] = value
        assert_never(value)
    else:
        claim5: Stack = value
        claim6: Sequence[str] = value
        assert_never(value)


with suppress(AssertionError):
    probe(Stack([1]))
with suppress(AssertionError):
    probe(Stack())
with suppress(AssertionError):
    probe("a")
with suppress(AssertionError):
    probe(["a", "b"])
with suppress(AssertionError):
    probe(())
