class A:
    def risk(self) -> None:
        raise ValueError
def f(x: int) -> None: ...
def g(y: A) -> None:
    try:
        z = None
        y.risk()
        z = 1
    finally:
        print(sep=str(z := None), *[f(_show(z))])


def _show[T](value: T) -> T:
    print('FAULT: Parameter `x` of `f` is declared `int`, but got None on line 11. Seen in this run:', repr(value))
    return value


g(A())
