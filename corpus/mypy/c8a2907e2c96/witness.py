def f(x: str) -> int:
    return _show([*x][0])


def _show[T](value: T) -> T:
    print("FAULT: The result of `f` is declared `int`, but it returned 'a' on line 2. Seen in this run:", repr(value))
    return value


f("a")
