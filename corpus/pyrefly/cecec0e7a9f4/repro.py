from typing import TypedDict
class A(TypedDict):
    content: int
def f[T: A](x: T) -> int:
    return x.copy()["content"]
