def f(x: tuple[None, *tuple[int, ...]]) -> None:
    match x:
        case [*_, y]:
            z: int = _show(y)


def _show[T](value: T) -> T:
    print('FAULT: `z` is declared `int`, but got None on line 4. Seen in this run:', repr(value))
    return value


f((None,))
