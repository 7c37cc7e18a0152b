from collections.abc import Sequence
def f(x: Sequence[int] | list[str]) -> None:
    match x:
        case [y]:
            z: int = _show(y)


def _show[T](value: T) -> T:
    print("FAULT: `z` is declared `int`, but got '' on line 5. Seen in this run:", repr(value))
    return value


f([""])
