from typing import TypedDict
class A[T](TypedDict):
    items: T
def f() -> tuple[A[object], int]:
    return (A(items=0), 1)
