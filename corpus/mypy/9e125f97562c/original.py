class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


class Base:
    @property
    def item(self) -> tuple[str, *tuple[None, ...]]:
        return ("a", None)

    @item.setter
    def item(self, given: tuple[str, *tuple[None, ...]] | dict[str, Dog]) -> None:
        pass

    @property
    def count(self) -> int:
        return 0


class Child(Base):
    pass


def use(holder: Child) -> None:
    holder.item = {"k": Dog()}
    read: tuple[str, *tuple[None, ...]] = holder.item
    del holder.item


use(Child())
