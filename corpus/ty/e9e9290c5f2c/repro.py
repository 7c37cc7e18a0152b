from typing import Protocol
class A(Protocol):
    def __call__(self, x: object, /, **y: object) -> None: ...
def f(x: object, **y: object) -> None: ...
def g(z: A) -> None:
    z(1, x="a")
g(f)
