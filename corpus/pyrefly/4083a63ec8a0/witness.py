from enum import IntFlag
from typing import assert_never
class A(IntFlag):
    ONE = 1
def f[T: A](x: T) -> None:
    match x:
        case A.ONE:
            assert_never(x)


f(A.ONE)
