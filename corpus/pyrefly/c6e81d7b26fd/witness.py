class A:
    def risk(self) -> None:
        raise ValueError
def f(x: int) -> None: ...
def g(y: A) -> None:
    z = 1
    try:
        z = "a"
        y.risk()
    except Exception:
        f(_show(z))


def _show[T](value: T) -> T:
    print("FAULT: Parameter `x` of `f` is declared `int`, but got 'a' on line 11. Seen in this run:", repr(value))
    return value


g(A())
