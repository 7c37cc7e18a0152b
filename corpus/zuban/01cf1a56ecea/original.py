class Giver[T]:
    def __init__(self, item: T) -> None:
        self._item = item

    def give(self) -> T:
        return self._item


type Many[T] = list[T]


class Keeper[T: (bytes, int)]:
    def __init__(self, held: Giver[Many[T]]) -> None:
        self.held = held

    def unwrap(self) -> T:
        held = self.held
        return held.give()[0]


class Exact(Keeper[bytes]):
    pass


first: int = Keeper(Giver([b"a"])).unwrap()
second: bytes = Exact(Giver([b"a"])).unwrap()
