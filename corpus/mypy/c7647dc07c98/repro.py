from collections.abc import Mapping
class A: ...
from typing_extensions import TypedDict
class B(TypedDict, closed=True):
    item: A
x: B = {"item": A()}
def f(item: Mapping[str, A]) -> None: ...
f(x)
