from typing import Self
class A:
    def __iadd__(self, x: object) -> Self:
        return self
def f(y: tuple[A]) -> None:
    y[0] += b"a"
