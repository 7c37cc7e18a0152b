from typing_extensions import ReadOnly
class Record[*Ts]:
    def __init__(self, *cells: *Ts) -> None:
        self.cells = cells


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: ReadOnly[str] = "steel"


class Base:
    __slots__ = {"item": "what it holds"}
    item: Record[int, Hammer]

    def __init__(self) -> None:
        self.item = Record(0, Hammer())


class Child(Base):
    __slots__ = ()

    def grow(self) -> None:
        self.item, self.extra = Record(0, Hammer()), 0


Child().grow()
