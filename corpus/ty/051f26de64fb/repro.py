from __future__ import annotations
from typing import NamedTuple
class A(NamedTuple):
    member: A
def f(x: object) -> None: ...
def g[T: (int, str)](y: T, z: A) -> None:
    f(**z)
