from typing import Self


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Base[Content]:
    @classmethod
    def parse(cls, text: str) -> Self:
        return cls()


class First(Base[Dog]):
    pass


class Second(Base[Dog]):
    pass


def use[T: First | Second](item: T) -> First | Second:
    return type(item).parse("a")


use(First())
