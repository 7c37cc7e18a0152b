from typing import Literal, TypedDict
class A(TypedDict):
    kind: int
class B(TypedDict):
    kind: Literal["circle"]
def f(x: A | B) -> None:
    if x["kind"] not in ("circle",):
        y: A = x
