class Lazy[T]:
    def __init__(self, item: T) -> None:
        self._item = item

    @property
    def forced(self) -> T:
        return self._item


class Keeper[T: (str, bytes)]:
    def __init__(self, held: Lazy[list[T]]) -> None:
        self.held = held

    def unwrap(self) -> T:
        held = self.held
        return held.forced[0]


class Exact(Keeper[str]):
    pass


first: bytes = Keeper(Lazy(["a"])).unwrap()
second: str = Exact(Lazy(["a"])).unwrap()
