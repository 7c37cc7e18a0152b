from collections.abc import Callable, Iterator


def apply[*Ts, R](function: Callable[[*Ts], R], *args: *Ts) -> R:
    return function(*args)


def bind[T, *Ts, R](function: Callable[[T, *Ts], R], first: T) -> Callable[[*Ts], R]:
    return lambda *rest: function(first, *rest)


def describe(item: int, count: int, unit: str) -> list[int]:
    return [item] * count


checked: list[int] = apply(bind(describe, 1), 1, "")


def produce() -> Iterator[str]:
    yield apply(lambda text, count: text * count, "a", len("b"))


print(*produce())
