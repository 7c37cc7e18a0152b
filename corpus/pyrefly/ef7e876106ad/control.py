from enum import Flag
class A(Flag): ...
def f(x: A) -> None:
    [] = type(x)
