from typing import Self
class A:
    def __abs__(self) -> Self:
        return self
def f(x: int) -> int:
    return abs(x)
