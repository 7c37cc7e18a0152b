from typing import NotRequired, TypedDict
class A[T](TypedDict):
    items: object
    next: NotRequired["A[T] | None"]
def f() -> A[object]:
    return A[str](items=0)
