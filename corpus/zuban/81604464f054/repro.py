from enum import Enum
from typing import assert_never
class A(Enum):
    RED = 1
def f(x: Enum) -> None:
    if x == A.RED:
        assert_never(x)
f(A.RED)
