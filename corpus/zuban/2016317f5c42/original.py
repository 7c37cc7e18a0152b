class Keyed[Key, Item]:
    def __init__(self, key: Key, item: Item) -> None:
        self._entry = key, item

    def entry(self) -> tuple[Key, Item]:
        return self._entry


class Record[*Ts]:
    def __init__(self, *cells: *Ts) -> None:
        self.cells = cells


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Keeper[T]:
    def __init__(self, held: Keyed[str, Record[int, T]]) -> None:
        self.held = held

    def unwrap(self) -> T:
        held = self.held
        return held.entry()[1].cells[1]


class Exact(Keeper[int]):
    pass


first: Hammer = Keeper(Keyed("k", Record(0, 1))).unwrap()
second: int = Exact(Keyed("k", Record(0, 1))).unwrap()
