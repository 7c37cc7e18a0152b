from enum import Flag
class A(Flag): ...
def f[T: (A, Flag)](x: T) -> None:
    [] = type(x)
