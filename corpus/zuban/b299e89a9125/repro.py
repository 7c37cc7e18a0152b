from typing import Protocol
class A(Protocol):
    def __call__(self, *, x: object, y: object) -> None: ...
class B:
    def __call__(self, y: object = 0, /, **kwargs: object) -> None: ...
def f(z: B) -> None:
    w: A = z
