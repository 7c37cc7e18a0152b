from enum import Enum, IntEnum
from typing import Literal
class A(IntEnum):
    LOW = 0
def f(x: Enum) -> None:
    x.name
