def f() -> tuple[str, object, object]:
    x: tuple[str, int, object]
    def g() -> None:
        nonlocal x
        import re as x
    g()
    return _show(x)


def _show[T](value: T) -> T:
    print('FAULT: The result of `f` is declared `tuple[str, object, object]`, but it returned <module> on line 7. Seen in this run:', repr(value))
    return value


f()
