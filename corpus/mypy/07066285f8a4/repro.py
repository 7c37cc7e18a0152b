from enum import Enum
from typing import Literal
class A(Enum):
    FIRST = 1
    AGAIN = FIRST
x: Literal["AGAIN"] = A.AGAIN.name
