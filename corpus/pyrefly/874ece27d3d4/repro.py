from enum import Enum
from typing import Literal
class A(Enum):
    RED = 1
    BLUE = 2
x: Literal[A.RED] | None = None
def f() -> None:
    global x
    x = x or A.RED
