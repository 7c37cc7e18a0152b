from contextlib import suppress
from typing import NewType


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


Batch = NewType("Batch", tuple[tuple[*tuple[int, ...], int], type[Hammer]])


def first(batch: Batch) -> type[Hammer]:
    return next(iter(batch))


with suppress(TypeError, AttributeError, KeyError):
    first(Batch((Hammer, (0, 0, 1))))
