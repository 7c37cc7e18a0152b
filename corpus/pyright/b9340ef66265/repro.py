from typing import TypeGuard
def f(x: object, y: object) -> TypeGuard[int]:
    return isinstance(x, int)
def g(z: object) -> None:
    if f(y=z, x=0):
        w: int = z
g("")
