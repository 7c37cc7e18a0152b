from typing import ClassVar, Final, Self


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


class Owner:
    item: Hammer = Box.of(Hammer()).item
    shared: ClassVar[Hammer] = Box.of(Hammer()).item
    fixed: Final = 0

    def change(self, table: dict[str, Hammer], row: list[Hammer]) -> None:
        type(self).shared = spare = Box.of(Hammer).item


Owner().change({}, [Box.of(Hammer()).item])
