from typing import ReadOnly, TypedDict
class A(TypedDict):
    owner: ReadOnly[object]
def f(x: A) -> None:
    x.pop("owner")
