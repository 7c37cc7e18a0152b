from collections.abc import Iterable
def f(x: Iterable[int]) -> None:
    if type(x) is str:
        y: Iterable[int] = x
