def f(x: str) -> None: ...
def g(y: int, z: object) -> None:
    z = "a"
    [z := None for _ in range(y)]
    f(_show(z))


def _show[T](value: T) -> T:
    print('FAULT: Parameter `x` of `f` is declared `str`, but got None on line 5. Seen in this run:', repr(value))
    return value


g(1, None)
