from collections.abc import Iterator
from typing import NotRequired, TypedDict
class A[T](TypedDict):
    items: object
    next: NotRequired["A[T] | None"]
def moved() -> Iterator[None]:
    def f() -> A[object]:
        return A[str](items=0)
    yield


list(moved())
