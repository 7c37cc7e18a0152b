from typing import NewType, Self


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Weight:
    def __add__(self, other: Self) -> Self:
        return self

    def __rmul__(self, factor: float) -> Self:
        return self

    def __lt__(self, other: "Weight") -> bool:
        return False

    @property
    def content(self) -> Hammer:
        return Hammer()

    @content.setter
    def content(self, content: Hammer | None) -> None:
        pass

    @classmethod
    def zero(cls) -> Self:
        return cls()


class First(Weight):
    pass


Checked = NewType("Checked", First)


def use(item: Checked | First) -> Hammer:
    item.content = None
    return item.content


use(Checked(First()))
