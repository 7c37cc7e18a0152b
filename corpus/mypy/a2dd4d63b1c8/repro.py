from typing import TypedDict
from typing_extensions import ReadOnly
class A[T](TypedDict):
    x: T
class B(A[int | str]):
    x: ReadOnly[int | str]
