from collections.abc import Callable

type Many[T] = list[T]


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


def apply[*Ts, R](function: Callable[[*Ts], R], *args: *Ts) -> R:
    return function(*args)


def work(first: Many[str], second: tuple[int, Hammer] = (0, Hammer())) -> Many[str]:
    return first


def spread(*items: *tuple[Many[str], *tuple[tuple[int, Hammer], ...], None]) -> Many[str]:
    return items[0]


result: Many[str] = apply(work, ["a"], (0, Hammer()), 0)
spread(["a"], (0, Hammer()), (0, Hammer()), None)
apply(spread, ["a"], (0, Hammer()), None)
