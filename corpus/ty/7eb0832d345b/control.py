from typing import NewType, assert_never
A = NewType("A", tuple[str])
def f(x: tuple[str]) -> None:
    match x:
        case [_]:
            pass
        case _:
            assert_never(x)
