from enum import Flag, auto
from typing import assert_never
class A(Flag):
    READ = auto()
    WRITE = auto()
def f(x: A) -> None:
    if x is A.READ:
        return
    if x is A.WRITE:
        return
    assert_never(x)
f(A.READ | A.WRITE)
