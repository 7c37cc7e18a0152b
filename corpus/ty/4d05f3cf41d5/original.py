from collections.abc import Generator, Iterable


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Passer:
    def __rshift__[T](self, other: T) -> T:
        return other


def inner() -> Generator[int, bytes | None, Dog]:
    sent: bytes | None = yield (Passer() >> 1)
    return Dog()


def outer() -> Iterable[int] | None:
    result: Dog = yield from inner()
    yield from 0


print(*(outer() or ()))
