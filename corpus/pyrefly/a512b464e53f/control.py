from typing import TypedDict
class A(TypedDict):
    content: int
class B(TypedDict):
    content: int
def f(x: A) -> int:
    return x.get("content")
