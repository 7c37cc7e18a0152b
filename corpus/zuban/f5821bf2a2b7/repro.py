from typing import assert_never
def f(x: type[int]) -> None:
    if type(x) is type:
        assert_never(x)
f(int)
