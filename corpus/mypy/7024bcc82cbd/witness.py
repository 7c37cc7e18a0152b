def f() -> tuple[object]:
    x: tuple[object]
    def g() -> None:
        nonlocal x
        def x() -> None: ...
    g()
    return _show(x)


def _show[T](value: T) -> T:
    print('FAULT: The result of `f` is declared `tuple[object]`, but it returned <function> on line 7. Seen in this run:', repr(value))
    return value


f()
