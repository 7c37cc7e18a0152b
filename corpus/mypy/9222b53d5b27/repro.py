from typing import assert_never, Literal
from enum import Enum
class A(Enum):
    RED = 1
def f(x: Literal[A.RED]) -> None:
    match x:
        case object(name=int()):
            pass
        case _:
            assert_never(x)
