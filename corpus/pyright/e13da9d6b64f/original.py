from collections import namedtuple
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(kw_only=True, slots=True)
class Slot[T]:
    content: T


class Line(NamedTuple):
    first: Slot[str]
    second: int = 0
    def __init__(self) -> None: ...


Plain = namedtuple("Plain", "left, right", defaults=[0])

print(Line(Slot(content="a")), Plain(1, 2).left)
