from enum import Enum
class A(Enum): ...
def f[T: (A, Enum)](x: T) -> None:
    y, *_ = type(x)
