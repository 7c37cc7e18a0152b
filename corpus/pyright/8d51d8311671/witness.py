def f(x: tuple[int, *tuple[str, ...], None]) -> None:
    *y, z, w = x
    x1: str = _show(z)


def _show[T](value: T) -> T:
    print('FAULT: `x1` is declared `str`, but got 0 on line 3. Seen in this run:', repr(value))
    return value


f((0, None))
