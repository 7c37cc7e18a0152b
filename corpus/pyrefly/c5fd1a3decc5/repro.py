from enum import Enum, IntEnum
from typing import Literal
class A(IntEnum):
    LOW = 0
def f[T: (Enum, Literal[A.LOW])](x: T) -> None:
    x.name
