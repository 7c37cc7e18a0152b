from contextlib import suppress
from typing import NewType

Batch = NewType("Batch", list[int])


def first(batch: Batch) -> int:
    return (batch + batch)[0]


with suppress(TypeError, AttributeError, KeyError):
    first(*(Batch(["1"]),))
