from typing import Literal, TypedDict
class A(TypedDict):
    home: object
    spare: object
def f(x: A) -> None:
    y: Literal["home", "spare"] = "home"
    x[y] = 20
