from typing import Literal, TypedDict
class A(TypedDict):
    item: int
    note: object
def f(x: A, y: Literal["item", "note"]) -> None:
    x[y] = ""
