from enum import Enum
from typing import assert_never
class A(Enum):
    ONLY = 1
def f[T](x: T) -> None:
    if x == A.ONLY:
        assert_never(x)
f(A.ONLY)
