from typing import TypedDict
class A(TypedDict):
    size: int
class B(TypedDict):
    size: None
def f(x: A) -> None:
    if x["size"] is not None:
        y: A = x
