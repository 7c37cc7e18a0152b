def f(x: tuple[*tuple[str, ...], int]) -> None:
    y: tuple[int, *tuple[object, ...]] = _show(x)


def _show[T](value: T) -> T:
    print("FAULT: `y` is declared `tuple[int, *tuple[object, ...]]`, but got ('', 0) on line 2. Seen in this run:", repr(value))
    return value


f(("", 0))
