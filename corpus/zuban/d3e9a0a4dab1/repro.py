from typing import TypedDict
class A[T](TypedDict):
    items: T
def f() -> A[object]:
    return A(items=0)
