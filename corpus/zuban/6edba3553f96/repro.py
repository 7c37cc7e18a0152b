from typing import NewType
A = NewType("A", Exception)
def f(x: A) -> None:
    raise x
