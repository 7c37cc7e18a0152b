from typing import NamedTuple


class Indexed[T](NamedTuple):
    position: int
    item: T


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


shared: Indexed[Hammer] = Indexed(0, Hammer())


def use() -> Indexed[Hammer]:
    local: Indexed[Hammer] = Indexed(0, Hammer())

    def change() -> None:
        nonlocal local
        global shared
        print([local := Indexed(0, Hammer) for _ in range(1)])

    change()
    return local


use()
