from typing import assert_never
class A(str): ...
def f(x: A) -> None:
    match x:
        case [*_]:
            pass
        case []:
            assert_never(x)
