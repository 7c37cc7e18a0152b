from typing import overload


class Record[*Ts]:
    def __init__(self, *cells: *Ts) -> None:
        self.cells = cells


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


@overload
def either() -> None: ...
@overload
def either[T](item: T) -> T: ...
def either(item: object = None) -> object:
    return item


def two(first: Record[int, bytes], second: Dog) -> None:
    pass


def use(pair: tuple[Record[int, bytes], Dog], either: tuple[Record[int, bytes]] | tuple[Record[int, bytes], Dog], many: tuple[Dog, ...]) -> None:
    two(*many[:0], pair[1], pair[0])
    left, right = pair
    print(either[0])
    for item in pair[:1]:
        kept: Record[int, bytes] = item


use((Record(0, b"a"), Dog()), (Record(0, b"a"),), (Dog(), Dog()))
