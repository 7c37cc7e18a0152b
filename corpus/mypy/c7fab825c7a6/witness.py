from typing import NewType
A = NewType("A", tuple[int])
def f(x: A) -> str:
    return _show(next(iter(x)))


def _show[T](value: T) -> T:
    print('FAULT: The result of `f` is declared `str`, but it returned 0 on line 4. Seen in this run:', repr(value))
    return value


f(A((0,)))
