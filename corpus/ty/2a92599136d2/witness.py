def f[T: (list[object] | str, int)](x: T) -> None:
    if isinstance(x, object):
        y: list[object] = _show(x)


def _show[T](value: T) -> T:
    print('FAULT: `y` is declared `list[object]`, but got 0 on line 3. Seen in this run:', repr(value))
    return value


f(0)
