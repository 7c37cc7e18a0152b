from enum import Enum
class A(Enum): ...
def f(x: A) -> None:
    [y for y in list(type(x)) if y]
