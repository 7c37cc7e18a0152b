from typing import Unpack
class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Giver[T]:
    def __init__(self, item: T) -> Unpack[tuple[None]]:
        self._item = item

    def give(self) -> T:
        return self._item


class Base:
    def __call__(self, key: Hammer) -> str:
        return Giver("a").give()


class Child(Base):
    def __call__(self, *, key: Hammer) -> str:
        return Giver("bc").give()


def use(base: Base) -> str:
    return base.__call__(Hammer())


use(Child())
