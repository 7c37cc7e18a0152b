from typing import TypedDict
class A(TypedDict):
    c: object
def f(c: object) -> None: ...
def g(x: tuple[object], y: A) -> None:
    f(*x, **y)
