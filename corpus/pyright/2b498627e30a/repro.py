from typing import Protocol
class A(Protocol):
    def __call__(self, x: object, /, **kwargs: object) -> None: ...
class B:
    def __call__(self, y: object, **kwargs: object) -> None: ...
def f(z: A) -> None:
    z("a", y=0)
f(B())
