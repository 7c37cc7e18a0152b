from typing import TypedDict
class A(TypedDict):
    kind: object
    size: object
def f(x: str | A) -> None:
    match x:
        case {"size": y}:
            z: str = y
