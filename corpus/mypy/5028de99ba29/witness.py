from typing import NamedTuple, assert_never
class A(NamedTuple):
    left: object
    right: object
def f(x: A | int) -> None:
    match x:
        case [_, *y, _]:
            assert_never(x)


f(A(left=None, right=None))
