from typing import Final, NewType, Protocol

UserId = NewType("UserId", int)


class HasItem[T](Protocol):
    @property
    def item(self) -> T: ...


class Repeat:
    def repeat[T](self: HasItem[T], count: int) -> list[T]:
        return [self.item] * count


class Holder(Repeat):
    item: Final[UserId] = UserId(1)


checked: list[UserId] = Holder().repeat(2)

inferred = Holder()
result: HasItem[int | None] = inferred
