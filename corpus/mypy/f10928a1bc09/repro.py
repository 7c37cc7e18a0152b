from enum import IntFlag
from typing import assert_never
class A(IntFlag):
    ONE = 1
    TWO = 2
def f(x: A) -> None:
    match x:
        case A.ONE | A.TWO:
            pass
        case _:
            assert_never(x)
f(A(0))
