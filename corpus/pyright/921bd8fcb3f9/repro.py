from typing import Literal, assert_never
def f(x: Literal["on"]) -> None:
    match x:
        case str(int()):
            pass
        case _:
            assert_never(x)
f("on")
