from enum import Enum
class A(Enum):
    FIRST = 1
def f[T: int | A](x: T) -> None:
    if x == A.FIRST or not x:
        y: int = x
