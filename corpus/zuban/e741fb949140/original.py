from typing import ClassVar, Final


class Record[*Ts]:
    def __init__(self, *cells: *Ts) -> None:
        self.cells = cells


class Owner:
    item: Record[int, bytes] = Record(0, b"a")
    shared: ClassVar[Record[int, bytes]] = Record(0, b"a")
    fixed: Final = 0

    def change(self, table: dict[str, Record[int, bytes]], row: list[Record[int, bytes]]) -> None:
        self.item = Record(0, b"bc")


Owner().change({}, [Record(0, b"a")])
