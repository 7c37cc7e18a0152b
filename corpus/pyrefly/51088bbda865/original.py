from collections.abc import Mapping
from contextlib import suppress
from typing import NewType

Batch = NewType("Batch", list[dict[str, bytes]])


def first(batch: Batch) -> Mapping[str, bytes | None]:
    return [*batch][0]


with suppress(TypeError, AttributeError, KeyError):
    first(Batch([{"k": "a"}]))
