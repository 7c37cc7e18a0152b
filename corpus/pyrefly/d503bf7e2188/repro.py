from enum import IntEnum
class A(IntEnum): ...
def f[T: (A, IntEnum)](x: T) -> None:
    [type(x)["ONE"]]
