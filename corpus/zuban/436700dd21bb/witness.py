def f(x: int) -> None: ...
def g(y: object) -> None:
    z = 1
    try:
        if [z := y]:
            pass
        raise ValueError
    finally:
        f(_show(z))


def _show[T](value: T) -> T:
    print('FAULT: Parameter `x` of `f` is declared `int`, but got None on line 9. Seen in this run:', repr(value))
    return value


g(None)
