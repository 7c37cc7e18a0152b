from typing import NamedTuple, Protocol


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Offers[T](Protocol):
    @property
    def offered(self) -> T: ...


def accept_offer[T](offer: Offers[T]) -> T:
    return offer.offered


class Offer[T]:
    def __init__(self, offered: T) -> None:
        self.offered = offered


class Base[T](NamedTuple):
    first: T
    second: dict[str, Dog]


class Line(Base[str]):
    pass


row = Line(second={"k": Dog()}, first=accept_offer(Offer("a")))
first: str = Line.first
print(row)
whole: tuple[str, dict[str, Dog]] = row
match row:
    case Line(second=second):
        kept: dict[str, Dog] = second
