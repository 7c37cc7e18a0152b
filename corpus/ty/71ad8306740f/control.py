from typing import assert_never
class A: ...
def f(x: int) -> None:
    if type(x) is A:
        assert_never(x)
