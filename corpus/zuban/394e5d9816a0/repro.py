from typing import NewType
A = NewType("A", Exception)
def f(x: A) -> None:
    try:
        pass
    except type(x) as y:
        pass
