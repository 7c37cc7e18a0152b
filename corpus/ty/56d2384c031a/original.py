from abc import abstractmethod
from collections.abc import Sequence
from typing import override


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Base[T]:
    @abstractmethod
    def load(self, item: T, count: int) -> Sequence[tuple[*tuple[int, ...], int]]: ...


class Middle[U](Base[U]):
    def twice(self, item: U) -> int:
        return len(self.load(item, 2))


class Child(Middle[tuple[*tuple[int, ...], Dog]]):
    @override
    def load(self, item: tuple[*tuple[int, ...], Animal], count: int = 0) -> Sequence[tuple[*tuple[int, ...], bool]]:
        return [(0, 0, True)]


checked: Sequence[tuple[*tuple[int, ...], bool]] = Child().load((0, 0, Dog()))


def consume(item: int) -> None:
    print(item)


consume(item=Child().twice((0, 0, Dog())))
