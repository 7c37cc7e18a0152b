from typing import TypedDict
class A(TypedDict):
    content: int
class B(TypedDict):
    content: int
def f[T: (A, B)](x: T) -> int:
    return x.get("content")
