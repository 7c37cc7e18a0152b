from collections.abc import Mapping
from enum import Enum
from typing import Literal
class A(Enum):
    RED = 1
    BLUE = 2
from typing_extensions import TypedDict
class B(TypedDict, closed=True):
    item: Literal[A.RED]
x: B = {"item": A.RED}
y: Mapping[str, Literal[A.RED]] = x
