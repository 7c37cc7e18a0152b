from typing import NewType
A = NewType("A", list[int])
def f(x: A) -> None: ...
f(*(A(["1"]),))
