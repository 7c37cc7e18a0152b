from typing import Protocol
class A(Protocol):
    def __call__(self) -> None: ...
class B:
    def __call__(self, *x: *tuple[object, *tuple[object, ...]]) -> None: ...
def f(y: B) -> None:
    z: A = y
