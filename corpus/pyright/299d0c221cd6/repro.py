from typing import TypedDict, assert_never
class A(TypedDict): ...
class B(TypedDict):
    year: object
def f[T: A | B](x: T) -> None:
    match x:
        case {"year": _}:
            assert_never(x)
