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


def use[T: type[Base]](kind: T) -> list[Dog]:
    return next(iter(kind.create, None)).contents()


use(First)
