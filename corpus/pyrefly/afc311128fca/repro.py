from typing import Protocol
class A(Protocol):
    def __call__(self, **kwargs: object) -> None: ...
class B:
    def __call__(self, x: int = 0, **kwargs: object) -> None: ...
def f(y: B) -> None:
    z: A = y
