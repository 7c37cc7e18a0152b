from typing import NotRequired, TypedDict
class A[T](TypedDict):
    items: object
    next: NotRequired["A[T] | None"]
x: A[int] = A[object](items=0)
