from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Cell[T]:
    content: T


class Reader[T](Protocol):
    def read(self, key: str, /) -> T: ...


class Base[T]:
    items: list[T]

    def read(self, key: str) -> T:
        return self.items[0]


class Store(Base[tuple[*tuple[int, ...], bool]]):
    def __init__(self) -> None:
        self.items = [(0, 0, True)]


def read_all[T](*readers: Reader[T]) -> list[T]:
    return [each.read("k") for each in readers]


checked: Reader[tuple[*tuple[int, ...], int]] = Store()

result: Cell[Sequence[tuple[*tuple[int, ...], bool]]] = Cell(read_all(Store(), Store()))
