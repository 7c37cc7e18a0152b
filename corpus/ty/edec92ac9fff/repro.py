from collections.abc import Callable
from typing import Literal
class A[T]:
    def send(self, x: T) -> None: ...
class B[T]:
    def __init__(self, x: T) -> None:
        self._item = x
def f() -> Callable[[B[tuple[*tuple[int, ...], Literal[2]]]], object]:
    return A[B[tuple[*tuple[int, ...], int]]]().send
