from enum import Enum
from typing import NamedTuple
class A(NamedTuple):
    width: object
    height: object
class B(A, Enum):
    A5 = (148, 210)
def f(x: A) -> None: ...
f(B.A5)
