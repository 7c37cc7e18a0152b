from collections.abc import Callable, Iterable, Sequence
from typing import Literal, Protocol


class Reader[T](Protocol):
    def read(self, key: str, /) -> T: ...


class Base[T]:
    items: list[T]

    def read(self, key: str) -> T:
        return self.items[0]


class Store(Base[Literal["r", "w"]]):
    def __init__(self) -> None:
        self.items = ["r"]


def read_all[T](*readers: Reader[T]) -> list[T]:
    return [each.read("k") for each in readers]


checked: Callable[[], Reader[Literal["r", "w"]]] = Store

results: Iterable[Sequence[Literal["r", "w"]]] = [read_all(Store(), Store()) for _ in range(1)]
