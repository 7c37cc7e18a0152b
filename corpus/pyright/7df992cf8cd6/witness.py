def f(x: tuple[*tuple[str, *tuple[int, ...]]]) -> None:
    y: tuple[*tuple[str, ...], int] = _show(x)


def _show[T](value: T) -> T:
    print("FAULT: `y` is declared `tuple[*tuple[str, ...], int]`, but got ('',) on line 2. Seen in this run:", repr(value))
    return value


f(("",))
