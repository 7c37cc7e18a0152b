from collections.abc import Callable
from typing import Self


class Base:
    def __new__(cls, ) -> Self:
        return super().__new__(cls)


class Child(Base):
    def __init__(self, item: str) -> None:
        super().__init__()


def build[T](factory: Callable[[str], T]) -> T:
    return factory("a")


def from_type[T: Child](kind: type[T]) -> T:
    return kind("a")


def main(flag: int | None) -> None:
    if flag is not None:
        made: Child = build(Child)
        again: Child = from_type(Child)


main(0)
