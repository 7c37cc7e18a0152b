from typing import NewType, assert_never
A = NewType("A", str)
def f(x: str) -> None:
    match x:
        case []:
            assert_never(x)
