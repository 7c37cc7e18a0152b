from typing import Self
class A:
    @property
    def parent(self) -> Self | None: ...
class B(A): ...
def f(x: A) -> A:
    y = x
    if y.parent:
        y = y.parent
    return y
