class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


type Either = tuple[int, int, Dog] | tuple[int, str]


def use(item: Either) -> str | Dog:
    *_, last = item
    return last


use((1, "a"))
