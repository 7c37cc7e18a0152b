from enum import Enum
from typing import assert_never
class A(Enum):
    BLUE = 2
def f(x: Enum) -> None:
    if x in (A.BLUE,):
        assert_never(x)
f(A.BLUE)
