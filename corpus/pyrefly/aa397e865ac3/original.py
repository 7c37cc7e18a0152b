from typing import ClassVar, Self


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Base:
    default: ClassVar[Dog] = Dog()

    @classmethod
    def create(cls) -> Self:
        return cls()

    @staticmethod
    def wrap[S](content: S) -> list[S]:
        return [content]

    def contents(self) -> list[Dog]:
        return [self.default]


class First(Base):
    pass


class Second(Base):
    pass


def use[T: Base](item: T) -> list[Dog]:
    return type(item).__new__(type(item)).contents()


use(First())
