from functools import cached_property
from typing import Protocol


class HasItem[T](Protocol):
    @property
    def item(self) -> T: ...


class Repeat:
    def repeat[T](self: HasItem[T], count: int) -> list[T]:
        return [self.item] * count


class Holder(Repeat):
    @cached_property
    def item(self) -> bool:
        return True


checked: list[bool] = Repeat.repeat(Holder(), 1)

results: dict[str, HasItem[int]] = {"key": Holder()}
