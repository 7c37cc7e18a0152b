from collections.abc import Generator
from contextlib import AbstractContextManager, contextmanager


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


@contextmanager
def opened() -> Generator[Dog, None, None]:
    yield Dog()


def use[T: AbstractContextManager[bytes, None] | AbstractContextManager[Dog]](item: T) -> list[Dog | bytes]:
    found: list[Dog | bytes] = []
    with item as entered:
        found.append(entered)
    return found


given: AbstractContextManager[Dog] = opened()
use(given)
