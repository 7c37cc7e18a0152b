from collections.abc import Mapping
from typing import TypedDict
class A(TypedDict):
    value: object
def f(x: A, y: dict[str, int], z: str) -> Mapping[str, object]:
    x["value"] = y
    for w in z:
        x["value"] = ""
    return _show(x["value"])


def _show[T](value: T) -> T:
    print("FAULT: The result of `f` is declared `Mapping[str, object]`, but it returned '' on line 9. Seen in this run:", repr(value))
    return value


f({'value': None}, {}, "a")
