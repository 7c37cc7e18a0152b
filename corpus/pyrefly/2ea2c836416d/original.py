class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Giver[T]:
    def __init__(self, item: T) -> None:
        self._item = item

    def give(self) -> T:
        return self._item


class Base:
    @property
    def item(self) -> Hammer:
        return Giver(Hammer()).give()

    @item.setter
    def item(self, given: Hammer | dict[str, int]) -> None:
        pass

    @property
    def count(self) -> int:
        return 0


class Child(Base):
    pass


def use(holder: Child) -> None:
    holder.item = {"k": 1}
    read: Hammer = holder.item
    del holder.item


use(Child())
