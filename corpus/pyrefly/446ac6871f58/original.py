from collections.abc import Callable


def pipe[X, Y, Z](start: X, first: Callable[[X], Y], second: Callable[[Y], Z]) -> Z:
    return second(first(start))


samples: list[str] = ["a"]

checked: list[str] = sorted(samples, key=lambda item: (repr(item), 1))


def produce(ready: bool) -> tuple[list[str | None], int] | None:
    return (pipe(samples, lambda items: next(iter(items)), lambda item, extra=0: [item]), 1) if ready else None


produce(True)
