from typing import NewType, assert_never
A = NewType("A", tuple[str])
def f(x: tuple[str]) -> None:
    match x:
        case []:
            assert_never(x)
