from dataclasses import dataclass
from collections.abc import Callable
from contextlib import suppress
from typing import Self
class A:
    def __init__(self, x: object) -> None: ...
@dataclass(kw_only=True)
class B(A):
    def kind(self) -> Callable[[object], Self]:
        return B
class C(B): ...
with suppress(KeyError):
    y: C = C(0).kind()(0)
