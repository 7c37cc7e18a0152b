from dataclasses import dataclass


class Record[*Ts]:
    def __init__(self, *cells: *Ts) -> None:
        self.cells = cells


@dataclass(kw_only=True, slots=True)
class Slot[T]:
    content: T


class Keeper[T: (bytes, str)]:
    def __init__(self, held: Record[int, Slot[T]]) -> None:
        self.held = held

    def unwrap(self) -> T:
        held = self.held
        return held.cells[1].content


class Exact(Keeper[bytes]):
    pass


first: str = Keeper(Record(0, Slot(content=b"a"))).unwrap()
second: bytes = Exact(Record(0, Slot(content=b"a"))).unwrap()
