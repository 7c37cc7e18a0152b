from typing import NewType
A = NewType("A", tuple[int])
def f(x: A) -> str:
    return next(iter(x))
