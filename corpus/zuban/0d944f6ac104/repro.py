from collections.abc import Iterable
from enum import Enum
from typing import Literal
class A(Enum):
    RED = 1
def f(x: Iterable[Literal[A.RED]]) -> None: ...
f((A.RED,))
