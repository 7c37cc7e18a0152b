from typing import Protocol
class A(Protocol):
    def __call__(self, x: object, **y: object) -> None: ...
def f(x: object, z: object, **y: object) -> None: ...
def g(w: A) -> None:
    w(1)
g(f)
