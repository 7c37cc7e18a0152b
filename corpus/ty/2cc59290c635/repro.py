from __future__ import annotations
def f(x: object) -> A: ...
class A:
    @f
    def __call__(self) -> None: ...
def g(y: A) -> None:
    y(0)
