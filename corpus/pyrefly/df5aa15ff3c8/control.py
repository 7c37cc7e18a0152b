from enum import Flag
class A(Flag): ...
def f(x: A) -> None:
    [y for y in list(type(x)) if y]
