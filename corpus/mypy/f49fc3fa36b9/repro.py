from typing import assert_never
def f(x: float) -> None:
    if x is True:
        assert_never(x)
f(True)
