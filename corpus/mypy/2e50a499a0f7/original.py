from collections.abc import Callable


class Tool:
    weight: int = 1


class Hammer(Tool):
    head: str = "steel"


def before[T, R](function: Callable[[T], R], item: T) -> R:
    return function(item)


def after[T, R](item: T, function: Callable[[T], R]) -> R:
    assert function is not None
    return function(item)


sample: Hammer = Hammer()
samples: list[Hammer] = [sample]

checked: list[list[Tool]] = list(map(lambda item: [item], samples))


def produce() -> list[Tool] | None:
    return before(lambda item: [item], samples[0])


produce()
