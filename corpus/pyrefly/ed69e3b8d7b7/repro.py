from typing import Protocol
class A(Protocol):
    def __call__(self, x: object) -> int: ...
def f[T](x: object) -> None: ...
def g(y: A) -> int:
    return y(0)
g(f)
