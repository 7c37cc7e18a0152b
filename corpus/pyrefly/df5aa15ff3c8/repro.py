from enum import Flag
class A(Flag): ...
def f[T: (A, Flag)](x: T) -> None:
    [y for y in list(type(x)) if y]
