from collections.abc import Iterator


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Registry(type):
    def __getitem__(cls, key: str) -> Dog:
        return Dog()

    def __iter__(cls) -> Iterator[Dog]:
        yield cls["key"]

    @property
    def default(cls) -> Dog:
        return Dog()

    def build[S](cls: type[S]) -> S:
        return cls()


class Base(metaclass=Registry):
    content: Dog = Dog()


class First(Base):
    pass


class Second(Base):
    pass


def use[T: Base](item: T) -> list[Dog]:
    return [*type(item)]


use(First())
