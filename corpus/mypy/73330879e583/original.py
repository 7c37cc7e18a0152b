from collections.abc import Iterable


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


def identity[T](item: T) -> T:
    return item


def use[T: dict[str, int] | list[Hammer]](item: T) -> Iterable[Hammer | str]:
    return map(identity, item)


given: list[Hammer] = [Hammer()]
use(given)
