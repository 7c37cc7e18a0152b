from typing import Protocol
class A(Protocol):
    def __call__(self, *args: object) -> None: ...
class B:
    def __call__(self, x: object, *args: object) -> None: ...
def f(y: B) -> None:
    z: A = y
