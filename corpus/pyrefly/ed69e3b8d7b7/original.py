from typing import Protocol


class Giver[T]:
    def __init__(self, item: T) -> None:
        self._item = item

    def give(self) -> T:
        return self._item


class Mapper(Protocol):
    def __call__[T](self, item: T, /) -> T: ...


def given[T](item: T) -> list[T]:
    return [item]


def use(mapper: Mapper) -> Giver[bytes]:
    return mapper(Giver(b"a"))


use(given)
