from typing import Protocol
class A(Protocol):
    def work[T: int](self, x: object, y: T) -> T: ...
class B:
    def work[T](self, x: object, y: T | None) -> T:
        raise NotImplementedError
def f() -> A:
    return B()
