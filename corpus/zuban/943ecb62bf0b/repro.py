from typing import TypedDict
class A[T](TypedDict):
    item: T
class B[T]:
    def __init__(self, x: list[A[T]]) -> None: ...
B[int]([])
