from typing import TypedDict, assert_never
class A(TypedDict):
    pages: object
def f[T: (A, int)](x: T) -> None:
    match x:
        case {"pages": _}:
            assert_never(x)


f({'pages': None})
