shared: int
def use() -> None:
    global shared
    [shared := _show((())) for _ in range(1)]


def _show[T](value: T) -> T:
    print('FAULT: `shared` is declared `int`, but got () on line 4. Seen in this run:', repr(value))
    return value


use()
