from collections.abc import Generator
from contextlib import contextmanager
from typing import Self


class Base(list[bytes]):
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


def use[T: (First, Second)](item: T) -> T:
    with item.locked() as entered:
        return entered


use(First())
