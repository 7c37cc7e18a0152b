from functools import partial
from typing import TypeGuard
class A:
    def __call__(self, x: object, y: object) -> TypeGuard[int]:
        return isinstance(x, int)
def f(z: object) -> None:
    if partial(A(), 0)(z):
        w: int = z
f(b"a")
