from typing import Self
class A[T]:
    part: T
    def __new__(cls, part: T) -> Self:
        x = super().__new__(cls)
        x.part = part
        return x
def f() -> None:
    y: A[str]
    def g() -> None:
        nonlocal y
        [y := A(0) for _ in range(1)]
    g()
