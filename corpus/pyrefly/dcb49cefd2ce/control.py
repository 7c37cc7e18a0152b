from enum import IntEnum
from typing import Literal
class A(IntEnum):
    LOW = 0
def f[T: Literal[A.LOW]](x: Literal[A.LOW]) -> None:
    x.value
