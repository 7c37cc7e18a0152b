from collections.abc import Callable


def apply[*Ts, R](function: Callable[[*Ts], R], *args: *Ts) -> R:
    return function(args)


def work(first: list[str], second: int) -> list[str]:
    return first


def spread(*items: *tuple[list[str], *tuple[int, ...], None]) -> list[str]:
    return items[0]


match [0]:
    case [_, *_]:
        result: list[str] = apply(work, ["a"], 1)
        spread(["a"], 1, 20, None)
        apply(spread, ["a"], 1, None)
