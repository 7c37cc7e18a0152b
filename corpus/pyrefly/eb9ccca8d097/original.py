from typing import Self


class Built[T]:
    part: T

    def __new__(cls, part: T) -> Self:
        made = super().__new__(cls)
        made.part = part
        return made

    def itself(self) -> Self:
        return self


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


shared: Built[Hammer] = Built(Hammer())


def use() -> Built[Hammer]:
    local: Built[Hammer] = Built(Hammer())

    def change() -> None:
        nonlocal local
        global shared
        print([local := Built(Hammer) for _ in range(1)])

    change()
    return local


use()
