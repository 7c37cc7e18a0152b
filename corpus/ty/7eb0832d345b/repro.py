from typing import NewType, assert_never
A = NewType("A", tuple[str])
def f(x: A) -> None:
    match x:
        case [_]:
            pass
        case _:
            assert_never(x)
