from enum import Enum
class A(Enum): ...
def f(x: A) -> None:
    y, *_ = type(x)
