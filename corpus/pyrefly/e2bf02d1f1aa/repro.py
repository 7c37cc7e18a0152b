from enum import Enum
from typing import assert_never
class A(Enum):
    BLUE = 2
def f[T](x: T) -> None:
    if x in (A.BLUE,):
        assert_never(x)
f(A.BLUE)
