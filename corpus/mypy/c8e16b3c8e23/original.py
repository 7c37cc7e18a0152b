from collections.abc import Iterable, Sequence
from typing import Self, SupportsIndex, overload


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Window[T](Sequence[T]):
    def __init__(self, items: Iterable[T]) -> None:
        self.items = list(items)

    def __len__(self) -> int:
        return len(self.items)

    @overload
    def __getitem__(self, other_index: SupportsIndex) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> "Window[T]": ...
    def __getitem__(self, index: SupportsIndex | slice) -> T | Self:
        return type(self)(self.items[index]) if isinstance(index, slice) else self.items[index]


window = Window[Dog]([Dog(), Dog()])
indexes: list[int | slice] = [0, slice(1)]

checked: Dog = next(reversed(window))

result: list[Dog] = list(map(window.__getitem__, range(2)))
