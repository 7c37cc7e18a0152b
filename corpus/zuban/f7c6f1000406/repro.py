from enum import Flag
from typing import assert_never
class A(Flag):
    READ = 1
def f[T](x: T) -> None:
    if x is A.READ:
        assert_never(x)
f(A.READ)
