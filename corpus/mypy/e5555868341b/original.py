from typing import NamedTuple


class Keyed[Key, Item]:
    def __init__(self, key: Key, item: Item) -> None:
        self._entry = key, item

    def entry(self) -> tuple[Key, Item]:
        return self._entry


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Base[T](NamedTuple):
    first: T
    second: bytes


class Line(Base[Keyed[str, Hammer]]):
    pass


row = Line(second=b"a", first=Keyed("k", Hammer()))
first: Keyed[str, Hammer] = row[0]
del row.first
whole: tuple[Keyed[str, Hammer], bytes] = row
match row:
    case Line(second=second):
        kept: bytes = second
