from typing import NotRequired, TypedDict
class A[T](TypedDict):
    items: object
    next: NotRequired["A[T] | None"]
x: dict[str, A[str]] = {"key": A[int](items=0)}
