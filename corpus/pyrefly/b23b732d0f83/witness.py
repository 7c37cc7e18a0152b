from enum import Enum
class A(Enum):
    FIRST = 1
def f[T: int | A](x: T) -> None:
    if x == A.FIRST or not x:
        y: int = _show(x)


def _show[T](value: T) -> T:
    print('FAULT: `y` is declared `int`, but got A.FIRST on line 6. Seen in this run:', repr(value))
    return value


f(A.FIRST)
