from typing import TypedDict
from typing_extensions import ReadOnly
class A(TypedDict):
    x: object
class B(A):
    x: ReadOnly[object]
