shared: str
def use() -> None:
    global shared
    [shared := _show(1) for _ in range(*[1])]


def _show[T](value: T) -> T:
    print('FAULT: `shared` is declared `str`, but got 1 on line 4. Seen in this run:', repr(value))
    return value


use()
