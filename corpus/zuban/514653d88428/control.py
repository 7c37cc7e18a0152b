from collections.abc import Mapping
from typing import TypedDict
class A(TypedDict): ...
def f[T: A | int](x: A | int) -> None:
    if not isinstance(x, Mapping):
        y: int = x
