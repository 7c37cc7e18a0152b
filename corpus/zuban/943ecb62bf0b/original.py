from typing import TypedDict


class Entry[T](TypedDict):
    item: T


class Keeper[T]:
    def __init__(self, held: list[Entry[T]]) -> None:
        self.held = held

    def unwrap(self) -> T:
        held = self.held
        return 1


class Exact(Keeper[int]):
    pass


first: int = Keeper([Entry(item=1)]).unwrap()
second: int = Exact([Entry(item=1)]).unwrap()
