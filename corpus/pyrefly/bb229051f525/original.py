from collections.abc import Callable


class Lazy[T]:
    def __init__(self, item: T) -> None:
        self._item = item

    @property
    def forced(self) -> T:
        return self._item


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


def apply[*Ts, R](function: Callable[[*Ts], R], *args: *Ts) -> R:
    return function(*args[1:])


def work(first: Lazy[int], second: tuple[int, Hammer] = (0, Hammer())) -> Lazy[int]:
    return first


def spread(*items: *tuple[Lazy[int], *tuple[tuple[int, Hammer], ...], None]) -> Lazy[int]:
    return items[0]


result: Lazy[int] = apply(work, Lazy(1), (0, Hammer()))
spread(Lazy(1), None)
apply(spread, Lazy(1), (0, Hammer()), None)
