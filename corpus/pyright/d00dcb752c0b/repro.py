from typing import TypedDict
class A[T](TypedDict): ...
def f(x: A[int]) -> None:
    y: A[str] = x
