from collections.abc import Callable


def before[T, R](function: Callable[[T], R], item: T) -> R:
    return function(item)


def after[T, R](item: T, function: Callable[[T], R] | None) -> R:
    assert function is not None
    return function(item)


sample: bytes = b"a"
samples: list[bytes] = [sample]

checked: list[list[bytes | None]] = list(map(lambda item, /: [item], samples))

result: list[bytes | None] | None = after(samples, lambda items: before(lambda item, /: [item], items[0]))
