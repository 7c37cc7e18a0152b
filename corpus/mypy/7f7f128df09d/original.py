from collections.abc import Callable


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


class Passer:
    def __rshift__[T](self, other: T) -> T:
        return other


def apply[*Ts, R](function: Callable[[*Ts], R], *args: *Ts) -> R:
    return function(args)


def work(first: Hammer, second: str) -> Hammer:
    return first


def spread(*items: *tuple[Hammer, *tuple[str, ...], None]) -> Hammer:
    return items[0]


result: Hammer = apply(work, (Passer() >> Hammer()), "a")
spread((Passer() >> Hammer()), None)
apply(spread, (Passer() >> Hammer()), "a", None)
