from typing import Self
from typing import Unpack
from enum import IntEnum
class A(IntEnum): ...
def f[T: (A, Self)](x: T) -> None:
    [iter(type(x))]
