from typing import NotRequired, TypedDict
from typing_extensions import ReadOnly
class A(TypedDict):
    x: ReadOnly[object]
class B(TypedDict):
    x: NotRequired[object]
def f(y: B) -> None:
    z: A = y
