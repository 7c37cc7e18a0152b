from typing import ReadOnly, TypedDict
class A(TypedDict):
    owner: type[ReadOnly[object]]
def f(x: A) -> None:
    x.pop("owner")
