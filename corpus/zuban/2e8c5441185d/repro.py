from typing import Protocol
class A(Protocol):
    def __call__(self, x: int) -> None: ...
class B:
    def __call__(self, *y: int, **z: object) -> None: ...
def f(w: B) -> None:
    x1: A = w
