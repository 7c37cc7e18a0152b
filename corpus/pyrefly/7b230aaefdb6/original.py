from collections import deque
from typing import NamedTuple


class Base[T](NamedTuple):
    first: T
    second: list[bytes]


class Line(Base[deque[str]]):
    pass


row = Line(deque(["a"]), [b"a"])
first: deque[str] = (row + row)[1]
print(row)
whole: tuple[deque[str], list[bytes]] = row
match row:
    case Line(second=second):
        kept: list[bytes] = second
