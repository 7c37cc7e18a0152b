from typing import TypedDict
type A[T] = list[T]
class B[T](TypedDict):
    item: T
class C[T]:
    def __init__(self, x: A[B[T]]) -> None: ...
C[object]([])
