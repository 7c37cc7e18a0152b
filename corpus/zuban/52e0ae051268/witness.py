class A:
    def __init__(self, x: int) -> None:
        self.bits = x
def f(y: int) -> None: ...
def g(z: A, w: None) -> None:
    x1 = 1
    for _ in range(z.bits):
        f(_show(x1))
        x1 = w


def _show[T](value: T) -> T:
    print('FAULT: Parameter `y` of `f` is declared `int`, but got None on line 8. Seen in this run:', repr(value))
    return value


g(A(2), None)
