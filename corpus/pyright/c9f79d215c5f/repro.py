from functools import partial
from typing import TypeGuard
class A: ...
class B:
    def __call__(self, x: object, y: object) -> TypeGuard[A]:
        return isinstance(x, A)
def f(z: object, w: object) -> None:
    if partial(B(), z)(w):
        x1: A = w
f(A(), "a")
