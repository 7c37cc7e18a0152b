from typing import Self
class A:
    def __abs__(self) -> Self:
        return self
def f[T: (int, A)](x: T) -> T:
    return abs(x)
