from typing import TypedDict
from typing_extensions import ReadOnly
class A[T](TypedDict):
    x: ReadOnly[object]
