from typing import Self
from collections.abc import Callable
class A:
    def __init__(self, x: object) -> None: ...
class B[T](A):
    def kind(self) -> Callable[[object], Self]:
        return B[T]
