from collections.abc import Callable


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Giver[T]:
    def __init__(self, item: T) -> None:
        self._item = item

    def give(self) -> T:
        return self._item


def apply[*Ts, R](function: Callable[[*Ts], R], *args: *Ts) -> R:
    return function()


def work(first: Hammer, second: Dog) -> Hammer:
    return first


def spread(*items: *tuple[Hammer, *tuple[Dog, ...], None]) -> Hammer:
    return items[0]


result: Hammer = apply(work, Giver(Hammer()).give(), Dog())
spread(Giver(Hammer()).give(), Dog(), Dog(), None)
apply(spread, Giver(Hammer()).give(), Dog(), None)
