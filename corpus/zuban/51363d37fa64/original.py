from typing import Final, Protocol


class HasItem[T](Protocol):
    @property
    def item(self) -> T: ...


class Repeat:
    def repeat[T](self: HasItem[T], count: int) -> list[T]:
        return [self.item] * count


class Holder(Repeat):
    item: Final[bool] = True


checked: list[bool] = Holder().repeat(2)


def produce() -> HasItem[int]:
    return Holder()


produce()
