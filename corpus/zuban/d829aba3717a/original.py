from typing import Final, Protocol


class HasItem[T](Protocol):
    @property
    def item(self) -> T: ...


class Repeat:
    def repeat[T](self: HasItem[T], count: int) -> list[T]:
        return [self.item] * count


class Holder(Repeat):
    item: Final[bytes] = b"a"


checked: list[bytes] = Holder.repeat(Holder(), count=1)


def consume(item: HasItem[bytes | None] | None) -> None:
    print(item)


consume(item=Holder())
