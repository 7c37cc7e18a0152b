from typing import NamedTuple, Self


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Box[T]:
    def __init__(self, item: T) -> None:
        self.item = item

    @classmethod
    def of(cls, item: T) -> Self:
        return cls(item)


Line = NamedTuple("Line", [("first", Hammer), ("second", int)])

row = Line(Box.of(Hammer()).item, 1)
first: Hammer = row[0]
del row.first
whole: tuple[Hammer, int] = row
match row:
    case Line(_, second):
        kept: int = second
