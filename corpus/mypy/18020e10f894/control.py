from typing import NotRequired, TypedDict
class A(TypedDict):
    note: NotRequired[object]
def f[T: A](x: A) -> None:
    x.pop("note")
