from typing import Final, Protocol


class Record[*Ts]:
    def __init__(self, *cells: *Ts) -> None:
        self.cells = cells


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Wanted(Protocol):
    @property
    def item(self) -> Record[int, Hammer]: ...


class Given:
    item: Final[Record[int, Hammer]] = Record(0, Hammer())


def use(wanted: Wanted) -> Record[int, Hammer]:
    return wanted.item


use(Given())
