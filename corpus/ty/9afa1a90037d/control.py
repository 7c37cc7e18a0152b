from typing import TypedDict
class A[T](TypedDict):
    item: T
class B[U, V]:
    def __init__(self, x: U, item: V) -> None: ...
class C[T]:
    def __init__(self, y: A[B[str, T]]) -> None: ...
value = A(item=B("k", 0))
C(value)
