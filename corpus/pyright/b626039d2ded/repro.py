from typing import Protocol
class A(Protocol):
    def __call__(self, *args: *tuple[*tuple[int, ...], str]) -> None: ...
def f(x: int, *args: object) -> None: ...
def g(y: A) -> None:
    y("b")
g(f)
