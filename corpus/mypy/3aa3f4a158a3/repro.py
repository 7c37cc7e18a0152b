from enum import Enum
from typing import Literal, overload
class A(Enum):
    RED = 1
    BLUE = 2
@overload
def f(x: Literal[A.RED]) -> None: ...
@overload
def f(x: Literal[A.BLUE]) -> None: ...
def f(x: object) -> None: ...
def g(x: A) -> None:
    f(x=x)
