from enum import Enum
class A(Enum): ...
def f[T: (A, Enum)](x: T) -> None:
    [y for y in list(type(x)) if y]
