from enum import Flag
from typing import assert_never
class A(Flag):
    READ = 1
    WRITE = 2
def f(x: A) -> None:
    if x not in (A.READ, A.WRITE):
        assert_never(x)
f(A(0))
