def f(x: int) -> None: ...
def g(y: object) -> None:
    z = 1
    match 1:
        case _ if (y if (z := None) else z):
            raise ValueError
    f(_show(z))


def _show[T](value: T) -> T:
    print('FAULT: Parameter `x` of `f` is declared `int`, but got None on line 7. Seen in this run:', repr(value))
    return value


g(None)
