from typing import ParamSpec
P = ParamSpec("P")
class A(x[P.kwargs]): ...
x = tuple
def f(y: A[object]) -> None:
    if y:
        pass
