from typing import NewType, NewType
A = NewType("A", object)
def f() -> A:
    return A(1)
