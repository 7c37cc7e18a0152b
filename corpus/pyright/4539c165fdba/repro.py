from typing import TypedDict
from typing_extensions import ReadOnly
class A(TypedDict, total=False):
    x: object
class B(TypedDict):
    x: ReadOnly[object]
def f(y: A) -> None:
    z: B = y
