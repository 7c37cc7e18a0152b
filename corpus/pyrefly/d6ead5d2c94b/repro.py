from typing import NotRequired, TypedDict
class A[T](TypedDict):
    items: object
    next: NotRequired["A[T] | None"]
x: A[object] = A[int](items=0)
