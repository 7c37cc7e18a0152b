from typing import Literal, assert_never
def f(x: Literal[""]) -> None:
    if type(x) == str:
        assert_never(x)
f("")
