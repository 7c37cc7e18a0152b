from enum import IntEnum
class A(IntEnum): ...
def f(x: A) -> None:
    [iter(type(x))]
