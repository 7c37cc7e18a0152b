from collections.abc import Generator
from contextlib import contextmanager
from typing import Protocol, Self


class Base(Protocol):
    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        print(details)

    @contextmanager
    def locked(self) -> Generator[Self, None, None]:
        yield self


class First(Base):
    pass


class Second(Base):
    pass


def use[T: First | Second](item: T) -> First | Second:
    with item as entered:
        return entered


use(First())
