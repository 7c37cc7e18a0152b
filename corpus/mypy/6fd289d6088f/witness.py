from typing import Self
class A:
    def __new__(cls, x: int) -> Self:
        raise NotImplementedError
class B(A):
    def __init__(self, x: object) -> None: ...
def f(y: type[B]) -> None:
    y([])
f(B)
