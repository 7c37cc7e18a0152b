from typing import Protocol
class A(Protocol):
    def __call__[T](self, x: object) -> T: ...
def f(x: object) -> None: ...
def g(y: A) -> int:
    return y(0)
g(f)
