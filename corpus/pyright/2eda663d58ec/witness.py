def f(x: int) -> None: ...
def g(y: object, z: None) -> None:
    for w in [z]:
        if y if (w := 1) else w:
            pass
    while True:
        try:
            break
        finally:
            y or (w := None)
    f(_show(w))


def _show[T](value: T) -> T:
    print('FAULT: Parameter `x` of `f` is declared `int`, but got None on line 11. Seen in this run:', repr(value))
    return value


g(None, None)
