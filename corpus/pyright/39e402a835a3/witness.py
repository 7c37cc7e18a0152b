from typing import Self
class A[T]:
    part: T
    def __new__(cls, part: T) -> Self:
        x = super().__new__(cls)
        x.part = part
        return x
def f() -> None:
    y: A[str]
    def g() -> None:
        nonlocal y
        [y := _show(A(0)) for _ in range(1)]
    g()


def _show[T](value: T) -> T:
    print('FAULT: `y` is declared `A[str]`, but got <A> on line 12. Seen in this run:', repr(value))
    return value


f()
