from typing import TypedDict


class Animal:
    legs: int = 4


class Entry[T](TypedDict):
    item: T


class Keyed[Key, Item]:
    def __init__(self, key: Key, item: Item) -> None:
        self._entry = key, item

    def entry(self) -> tuple[Key, Item]:
        return self._entry


class Dog(Animal):
    tricks: int = 0


class Cat(Animal):
    lives: int = 9


class Keeper[T: Animal]:
    def __init__(self, held: Entry[Keyed[str, T]]) -> None:
        self.held = held

    def unwrap(self) -> T:
        held = self.held
        return held["item"].entry()[1]


class Exact(Keeper[Dog]):
    pass


first: Dog = Keeper(Entry(item=Keyed("k", Dog()))).unwrap()
second: Dog = Exact(Entry(item=Keyed("k", Cat()))).unwrap()
