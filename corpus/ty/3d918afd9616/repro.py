from enum import Flag
from typing import assert_never
class A(Flag):
    READ = 1
def f[T: (A, int)](x: T) -> None:
    if x == A.READ:
        pass
    elif x != A.READ:
        pass
    else:
        assert_never(x)
