from typing import TypedDict
class A(TypedDict):
    size: int
class B(TypedDict):
    kind: int
    size: object
def f(x: A | B) -> int:
    match x:
        case {"kind": str()}:
            return x["size"]
        case _:
            return 0
