from typing import Protocol
class A(Protocol):
    def __call__(self, *x: *tuple[*tuple[int, ...], str]) -> None: ...
class B:
    def __call__(self, *x: object) -> None: ...
def f(y: B) -> None:
    z: A = y
