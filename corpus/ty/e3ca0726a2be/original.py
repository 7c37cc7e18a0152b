from typing import Protocol, Self


class Base(Protocol):
    @property
    def parent(self) -> Self | None:
        return None


class First(Base):
    pass


class Second(Base):
    pass


def use[T: (First, Second)](item: T) -> T:
    node = item
    while node.parent is not None:
        node = node.parent
    return node


use(First())
