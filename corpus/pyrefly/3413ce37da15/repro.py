from typing import NamedTuple
class A[T](NamedTuple):
    item: T
def f() -> None:
    x: A[int]
    def g() -> None:
        nonlocal x
        [x := A("") for _ in range(1)]
    g()
f()
