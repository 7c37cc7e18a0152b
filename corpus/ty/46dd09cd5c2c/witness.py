from collections.abc import Mapping
from typing import TypedDict
class A(TypedDict):
    year: int
def f[T: (A, int)](x: T) -> None:
    match x:
        case {**y}:
            z: Mapping[str, str] = _show(y)


def _show[T](value: T) -> T:
    print("FAULT: `z` is declared `Mapping[str, str]`, but got {'year': 0} on line 8. Seen in this run:", repr(value))
    return value


f({'year': 0})
