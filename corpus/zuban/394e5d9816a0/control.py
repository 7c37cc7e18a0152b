from typing import NewType
A = NewType("A", Exception)
def f(x: Exception) -> None:
    try:
        pass
    except type(x) as y:
        pass
