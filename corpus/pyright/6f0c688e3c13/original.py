from typing import NamedTuple


class Base(NamedTuple):
    content: str
    size: int = 0


class First(Base):
    pass


def use[T: type[Base]](kind: T) -> list[Base]:
    return [kind(*("a", 1))]


use(First)
