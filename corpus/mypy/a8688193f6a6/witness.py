def f(x: int) -> None: ...
def g(y: object) -> None:
    y = 1
    match y:
        case _ if y and [y := "a"]:
            pass
    f(_show(y))


def _show[T](value: T) -> T:
    print("FAULT: Parameter `x` of `f` is declared `int`, but got 'a' on line 7. Seen in this run:", repr(value))
    return value


g(None)
