from typing import NamedTuple, TypedDict
class A[T](NamedTuple):
    item: T
class B[T](TypedDict):
    item: T
def f(x: A[B[int]]) -> None: ...
f(A(B(item="")))
