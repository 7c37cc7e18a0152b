import enum
from enum import Enum
from typing import assert_never
class A(Enum):
    BLUE = 2
def f(x: type[A]) -> None:
    if isinstance(x, enum.EnumMeta):
        assert_never(x)


f(A)
