from typing import Self
from collections.abc import Callable
from contextlib import suppress
class A:
    def __init__(self, x: object) -> None: ...
class B[T](A):
    def kind(self) -> Callable[[object], Self]:
        return B[T]
class C(B[object]): ...
with suppress(KeyError):
    y: C = C(0).kind()(0)
