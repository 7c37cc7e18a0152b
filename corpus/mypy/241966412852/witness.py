from typing import TypedDict
class A(TypedDict): ...
def f(x: object) -> None:
    match x:
        case A():
            pass


f(None)
