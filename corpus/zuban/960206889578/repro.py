from collections.abc import Iterable, Sequence
def f(x: Sequence[object]) -> None:
    if isinstance(x, tuple):
        y: Iterable[int] = x
