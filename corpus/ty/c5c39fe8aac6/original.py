from collections.abc import Callable, Sequence


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def compose[First, Middle, Last](outer: Callable[[Middle], Last], inner: Callable[[First], Middle]) -> Callable[[First], Last]:
    def composed(item: First) -> Last:
        return outer(inner(item))

    return composed


def listed[T](item: T) -> list[T]:
    return [item]


def head[T](items: Sequence[T]) -> T:
    return items[0]


def exact(item: bytes) -> bytes:
    return item


first: bytes = compose(head, listed)((0, b"a")[1])
second: list[list[Dog]] = compose(listed, listed)((0, b"a")[1])
third: bytes = compose(exact, head)([(0, b"a")[1]])
fourth: Callable[[bytes], list[bytes]] = compose(listed, exact)
fourth((0, b"a")[1])
