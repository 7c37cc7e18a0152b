from enum import Enum
from typing import Literal
class A(Enum):
    FIRST = object()
    AGAIN = FIRST
x: Literal["AGAIN"] = A.AGAIN.name
