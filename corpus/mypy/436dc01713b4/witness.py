from typing import Self
class A:
    def __ipow__(self, x: object) -> Self:
        return self
def f(y: tuple[A]) -> None:
    y[0] **= 0
f((A(),))
