from typing import TypedDict
class A(TypedDict):
    title: object
    pages: object
def f(x: A, y: str) -> None:
    z, *w = [*x, *y]
