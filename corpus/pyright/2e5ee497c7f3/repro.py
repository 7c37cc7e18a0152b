from enum import Enum
from typing import Literal, assert_never
class A(Enum):
    FIRST = 1
    ALIAS = 1
def f(x: Literal[A.ALIAS]) -> None:
    if x != A.FIRST:
        pass
    elif x.name:
        assert_never(x)
