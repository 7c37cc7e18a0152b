from typing import Protocol


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Mapper(Protocol):
    def __call__[T](self, item: T, /) -> T: ...


def given[T: (Dog, str)](item: T) -> T:
    return item


def use(mapper: Mapper) -> int:
    return mapper(1)


def main(flag: int | None) -> None:
    if flag is not None:
        use(given)


main(0)
