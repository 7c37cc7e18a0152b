class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


def or_else[T](item: T | None, default: T) -> T:
    return default if item is None else item


class Box[T]:
    def __init__(self, item: T) -> None:
        self.item = item


def consume(item: Box[Dog | Hammer] | None) -> None:
    print(item)


consume(or_else(None, Box(Dog())))
