from typing import Self
class A:
    @property
    def parent(self) -> Self | None: ...
class B(A): ...
def f[T: (A, B)](x: T) -> T:
    y = x
    if y.parent:
        y = y.parent
    return y
