from typing import NamedTuple


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Line(NamedTuple):
    left: str
    right: Hammer


def swap(left: str, right: Hammer) -> tuple[Hammer, str]:
    return right, left


class First(Line):
    pass


def use[T: First | range](item: T) -> tuple[Hammer, str]:
    if type(item) is First:
        return swap(**item._asdict())
    raise TypeError(item)


use(First("a", Hammer()))
