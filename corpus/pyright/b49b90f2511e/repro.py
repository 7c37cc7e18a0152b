from enum import Enum
from typing import Literal
class A(Enum):
    RED = 1
    BLUE = 2
def f(*args: *tuple[tuple[Literal[A.RED]], object]) -> object: ...
x: object = [f(*((A.RED,), 1))]
