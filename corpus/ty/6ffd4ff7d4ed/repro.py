from __future__ import annotations
class A:
    __call__: A
def f(x: A) -> None:
    x(0)
