from collections.abc import Iterable
from typing import Final, Protocol


class HasItem[T](Protocol):
    @property
    def item(self) -> T: ...


class Repeat:
    def repeat[T](self: HasItem[T], count: int) -> list[T]:
        return [self.item] * count


class Holder(Repeat):
    item: Final[tuple[bool, ...]] = (True,)


checked: list[tuple[bool, ...]] = Holder.repeat(Holder(), count=1)

results: Iterable[HasItem[tuple[int, ...]]] = [Holder()]
