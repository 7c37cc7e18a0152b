from typing import TypedDict
class A(TypedDict):
    size: None
class B(TypedDict):
    size: int
def f(x: A) -> None:
    if not isinstance(x["size"], int):
        y: A = x
