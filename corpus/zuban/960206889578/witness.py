from collections.abc import Iterable, Sequence
def f(x: Sequence[object]) -> None:
    if isinstance(x, tuple):
        y: Iterable[int] = _show(x)


def _show[T](value: T) -> T:
    print('FAULT: `y` is declared `Iterable[int]`, but got (None,) on line 4. Seen in this run:', repr(value))
    return value


f(tuple([None]))
