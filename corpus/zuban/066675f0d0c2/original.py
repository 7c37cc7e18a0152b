from typing import NewType, Self


class Weight:
    def __add__(self, other: Self) -> Self:
        return self

    def __rmul__(self, factor: float) -> Self:
        return self

    def __lt__(self, other: "Weight") -> bool:
        return False

    @property
    def content(self) -> str:
        return "a"

    @content.setter
    def content(self, content: str | None) -> None:
        pass

    @classmethod
    def zero(cls) -> Self:
        return cls()


class First(Weight):
    pass


Checked = NewType("Checked", First)


def use(item: Checked) -> str:
    return sorted([item, item.zero()])[0].content


use(Checked(First()))
