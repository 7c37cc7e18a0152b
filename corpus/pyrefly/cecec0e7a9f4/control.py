from typing import TypedDict
class A(TypedDict):
    content: int
def f[T: A](x: A) -> int:
    return x.copy()["content"]
