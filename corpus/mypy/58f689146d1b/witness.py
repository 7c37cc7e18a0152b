def f(x: int) -> None: ...
def g(y: int, z: object) -> None:
    z = 1
    while True:
        [z := "a" for _ in range(y)]
        break
    f(_show(z))


def _show[T](value: T) -> T:
    print("FAULT: Parameter `x` of `f` is declared `int`, but got 'a' on line 7. Seen in this run:", repr(value))
    return value


g(1, None)
