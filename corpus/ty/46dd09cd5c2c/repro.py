from collections.abc import Mapping
from typing import TypedDict
class A(TypedDict):
    year: int
def f[T: (A, int)](x: T) -> None:
    match x:
        case {**y}:
            z: Mapping[str, str] = y
