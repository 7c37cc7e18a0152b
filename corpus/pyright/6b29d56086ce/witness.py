shared: int
def use() -> None:
    global shared
    [shared := _show(next(iter([None]))) for _ in range(1)]


def _show[T](value: T) -> T:
    print('FAULT: `shared` is declared `int`, but got None on line 4. Seen in this run:', repr(value))
    return value


use()
