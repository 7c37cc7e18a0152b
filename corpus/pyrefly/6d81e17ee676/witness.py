class A:
    def risk(self) -> None:
        raise ValueError
def f(x: int) -> None: ...
def g(y: A, z: object) -> None:
    z = 1
    try:
        y.risk()
    except ValueError:
        z = "a"
        y.risk()
        z = 1
    finally:
        f(_show(z))


def _show[T](value: T) -> T:
    print("FAULT: Parameter `x` of `f` is declared `int`, but got 'a' on line 14. Seen in this run:", repr(value))
    return value


g(A(), None)
