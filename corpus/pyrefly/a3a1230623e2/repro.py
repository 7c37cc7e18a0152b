from typing import Protocol
class A(Protocol):
    def __call__(self, x: object = ..., /) -> None: ...
class B:
    def __call__(self, *y: *tuple[*tuple[object, ...]]) -> None: ...
def f(z: B) -> None:
    w: A = z
