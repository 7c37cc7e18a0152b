from collections import namedtuple
from typing import NamedTuple


class Giver[T]:
    def __init__(self, item: T) -> None:
        self._item = item

    def give(self) -> T:
        return self._item


class Line(NamedTuple):
    first: bytes
    second: int = 0
    third: int = 1


Plain = namedtuple("Plain", ["left", "right"], defaults=[0])

print(Line(Giver(b"a").give()), *(Plain().left,))
