from collections.abc import Iterator
from typing import NamedTuple


class Point(NamedTuple):
    x: int

    def __iter__(self) -> Iterator[str]:  # allowed: pyrefly
        yield "x"


class Sizes(list[int]):
    def __iter__(self) -> Iterator[str]:  # near miss
        yield "x"
