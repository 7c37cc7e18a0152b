class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def use[T: tuple[str, int] | tuple[int, Dog]](item: T) -> Dog | int:
    return item[1:][-1]


given: tuple[int, Dog] = (1, Dog())
use(given)
