from typing import TypedDict
from typing_extensions import ReadOnly
class A[T](TypedDict):
    x: ReadOnly[T]
def f(y: A[int]) -> None:
    z: A[object] = y
