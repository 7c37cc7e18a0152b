from collections.abc import Sequence
from typing import Final, Protocol


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class HasItem[T](Protocol):
    @property
    def item(self) -> T: ...


class Repeat:
    def repeat[T](self: HasItem[T], count: int) -> list[T]:
        return [self.item] * count


class Holder(Repeat):
    item: Final[tuple[*tuple[int, ...], Hammer]] = (0, 0, Hammer())


checked: list[tuple[*tuple[int, ...], Hammer]] = Repeat.repeat(Holder(), 1)

results: Sequence[HasItem[tuple[*tuple[int, ...], Tool]]] = [Holder()]
