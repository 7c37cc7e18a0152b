from typing import Protocol


class HasItem[T](Protocol):
    @property
    def item(self) -> T: ...


class Repeat:
    def repeat[T](self: HasItem[T], count: int) -> list[T]:
        return [self.item] * count


class Holder(Repeat):
    __slots__ = ("item",)

    def __init__(self) -> None:
        self.item: str = "a"


checked: HasItem[str | None] = Holder()

inferred = Repeat.repeat(Holder(), 1)
result: list[str] = inferred
