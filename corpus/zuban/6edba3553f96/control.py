from typing import NewType
A = NewType("A", Exception)
def f(x: Exception) -> None:
    raise x
