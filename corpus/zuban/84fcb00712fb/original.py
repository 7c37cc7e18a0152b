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
    item: Final[tuple[type[Hammer], ...]] = (Hammer,)


checked: HasItem[tuple[type[Tool], ...]] = Holder()


def produce() -> list[tuple[type[Hammer], ...]]:
    inferred = Repeat.repeat(Holder(), 1)
    return inferred


produce()
