def f(x: int) -> None: ...
def g(y: object, z: object) -> None:
    z = 1
    for z in []:
        pass
    while True:
        try:
            break
        finally:
            y or (z := None)
    f(_show(z))


def _show[T](value: T) -> T:
    print('FAULT: Parameter `x` of `f` is declared `int`, but got None on line 11. Seen in this run:', repr(value))
    return value


g(None, None)
