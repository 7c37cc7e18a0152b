from typing import TypedDict
class A(TypedDict):
    home: object
    spare: object
def f(x: A, y: object) -> None:
    x[("home" if y else "spare")] = 20
